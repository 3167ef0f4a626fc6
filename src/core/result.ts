/** An expected "no", with a code for a view to word. Bugs and outages are thrown instead. */
export type Refusal<Reason extends string, Detail extends object = object> = {
  readonly ok: false;
  readonly reason: Reason;
} & Readonly<Detail>;

export type Success<Value extends object = object> = { readonly ok: true } & Readonly<Value>;
