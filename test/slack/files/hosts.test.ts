import { expect, test } from "vitest";
import {
  isEdgeHost,
  isFileHost,
  isSignInAddress,
  isUploadHost,
} from "../../../src/slack/files/hosts.ts";

const API = "http://127.0.0.1:4000/api/";

test.each([
  ["https://files.slack.com/files-pri/T1-F1/download/a.txt", true],
  ["https://FILES.slack.com:443/upload/v1/abc", true],
  ["https://files.slack-gov.com/files-pri/T1-F1/a.txt", true],
  ["https://acme.enterprise.slack.com/files-pri/T1-F1/a.txt", true],
  ["http://127.0.0.1:4000/files-pri/T1-F1/a.txt", true],
  ["http://127.0.0.1:4001/files-pri/T1-F1/a.txt", false],
  ["http://files.slack.com/a.txt", false],
  ["https://files.slack.com:8443/a.txt", false],
  ["https://files.slack.com.example.com/files-pri/a.txt", false],
  ["https://files.slack.com@example.com/a.txt", false],
  ["https://name:word@files.slack.com/a.txt", false],
  ["https://notslack.com/files-pri/a.txt", false],
  ["https://acme.slack.com/services/a", false],
  ["https://acme.slack.com/files-pri/../services/a", false],
  ["blob:http://127.0.0.1:4000/a", false],
  ["data:text/plain,a", false],
])("%s is a file host: %s", (address, expected) => {
  expect(isFileHost(new URL(address), API)).toBe(expected);
});

test.each([
  ["https://files.slack.com/upload/v1/abc", true],
  ["https://uploads.slack.com/v1/abc", true],
  ["http://127.0.0.1:4000/upload/F1", true],
  ["http://uploads.slack.com/v1/abc", false],
  ["https://slack.com.example.com/upload", false],
])("%s may take an upload: %s", (address, expected) => {
  expect(isUploadHost(new URL(address), API)).toBe(expected);
});

test.each([
  ["https://files-origin.a.slack-edge.com/a?signature=1", true],
  ["http://a.slack-edge.com/a", false],
  ["https://a.slack-edge.com:8443/a", false],
  ["https://not-slack-edge.com/a", false],
  ["https://a.slack-edge.com.example.com/a", false],
  ["http://localhost:4000/a", true],
  ["http://localhost:4001/a", false],
])("a download may be redirected to %s: %s, and never with the token", (address, expected) => {
  expect([isEdgeHost, isFileHost].map((is) => is(new URL(address), API))).toEqual([
    expected,
    false,
  ]);
});

test("the sign-in page is known by its address, on Slack's sites only", () => {
  expect(isSignInAddress(new URL("https://acme.slack.com/?redir=%2Ffiles-pri%2Fa"))).toBe(true);
  expect(isSignInAddress(new URL("https://example.com/?redir=a"))).toBe(false);
});
