import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

const ALGORITHM = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** All that `ENCRYPTION_KEY` protects. Each purpose has a key of its own, derived from that one. */
export class Cipher {
  /** Stored beside what it encrypts, to tell a wrong key from a damaged row. */
  readonly keyId: string;
  /** Signs the `state` of an installation that is under way. */
  readonly stateSecret: string;
  readonly #key: Buffer;

  constructor(hexKey: string) {
    const derive = (purpose: string, bytes: number): Buffer =>
      Buffer.from(hkdfSync("sha256", Buffer.from(hexKey, "hex"), "", purpose, bytes));
    this.keyId = derive("key id", 8).toString("hex");
    this.stateSecret = derive("state", 32).toString("hex");
    this.#key = derive("tokens", 32);
  }

  /** The result opens only for the same `owner`, so it is of no use in another workspace's row. */
  encrypt(text: string, owner: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(ALGORITHM, this.#key, nonce).setAAD(Buffer.from(owner));
    const body = Buffer.concat([cipher.update(text), cipher.final()]);
    return Buffer.concat([nonce, body, cipher.getAuthTag()]).toString("base64");
  }

  /** Throws if the key, the owner or any byte differs. */
  decrypt(encrypted: string, owner: string): string {
    const bytes = Buffer.from(encrypted, "base64");
    const nonce = bytes.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(ALGORITHM, this.#key, nonce, { authTagLength: TAG_BYTES })
      .setAAD(Buffer.from(owner))
      .setAuthTag(bytes.subarray(-TAG_BYTES));
    const body = decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES));
    return Buffer.concat([body, decipher.final()]).toString();
  }
}
