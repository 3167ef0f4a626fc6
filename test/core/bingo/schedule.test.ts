import fc from "fast-check";
import { expect, test } from "vitest";
import { nextRun, parseSchedule } from "../../../src/core/bingo/schedule.ts";
import { DAY, HOUR } from "../../../src/core/time.ts";

test.each([
  ["weekdays 09:30", { days: [1, 2, 3, 4, 5], hour: 9, minute: 30, zone: undefined }],
  ["DAILY 0:05 utc", { days: [0, 1, 2, 3, 4, 5, 6], hour: 0, minute: 5, zone: "UTC" }],
  ["every Thursday and mon at 9 pm", { days: [1, 4], hour: 21, minute: 0 }],
  ["tues, thurs 12am america/new york", { days: [2, 4], hour: 0, zone: "America/New_York" }],
  [
    "fri-mon 12.15pm Asia/Kolkata",
    { days: [0, 1, 5, 6], hour: 12, minute: 15, zone: "Asia/Kolkata" },
  ],
  ...[
    "Monday to Friday 9:30am",
    "from Mon. through Fri. at 9:30 AM.",
    "9:30 weekdays",
    "at 9:30 every weekday morning",
    "weekdays 9:30 a.m.",
    "week days @9h30",
    "working days - 930am",
    "Mon – Fri, 09:30:00",
    "M-F 0930",
    "weekdays at 9:30, please",
    "every day except sat & sun 9.30",
  ].map((text) => [text, { days: [1, 2, 3, 4, 5], hour: 9, minute: 30, zone: undefined }]),
  ["mon/wed/fri 0930", { days: [1, 3, 5], hour: 9, minute: 30 }],
  ["mon-weds-fri 9h", { days: [1, 3, 5], hour: 9, minute: 0 }],
  ["every day at noon", { days: [0, 1, 2, 3, 4, 5, 6], hour: 12, minute: 0 }],
  ["4 p.m. (Etc/GMT+2) on Tu+Th", { days: [2, 4], hour: 16, zone: "Etc/GMT+2" }],
  ["America/Port-au-Prince Fridays midnight", { hour: 0, zone: "America/Port-au-Prince" }],
  ["weekday mornings at 9!", { hour: 9, minute: 0 }],
  ["fri 4:30 in the afternoon", { hour: 16, minute: 30 }],
  ["every day", { days: [0, 1, 2, 3, 4, 5, 6], hour: 9, minute: 0, hasTime: false }],
  ["every other Monday 9am", { reason: "not-weekly", word: "other" }],
  ["weekdays 9am and 4pm", { reason: "bad-time", word: "4pm" }],
  ["weekdays 9:30-10:00", { reason: "bad-time" }],
  ["daily 9am UTC+2", { reason: "bad-zone", word: "UTC+2" }],
  ["daily 12", { reason: "bad-time" }],
  ["daily 9am São Paulo", { zone: "America/Sao_Paulo" }],
  ["weekdays mon-fri from 9am", { days: [1, 2, 3, 4, 5], hour: 9 }],
  ["weekdays except friday 9am London", { days: [1, 2, 3, 4], zone: "Europe/London" }],
  ...[
    "daily 9am until friday",
    "daily until friday 9am",
    "mon-fri until thursday",
    "daily 9am from monday",
    "weekdays 9am except holidays",
    "weekdays 9am except christmas",
    "weekdays 9am except",
    "next monday 9am",
    "daily 9am starting jan 5",
    "daily 9am for 2 weeks",
    "fridays 2027-01-08 9am",
  ].map((text) => [text, { reason: "no-dates" }]),
  ["daily mon-fri 9am", { reason: "days-twice" }],
  ["friday evenings", { reason: "bad-time" }],
  ["monday morning 4pm", { reason: "bad-time" }],
  ["soon", { reason: "bad-day" }],
  ["09:30", { reason: "no-days" }],
  ["daily 9", { reason: "bad-time" }],
  ["daily 09:60", { reason: "bad-time" }],
  ["daily 13pm", { reason: "bad-time" }],
  ["t 09:30", { reason: "bad-day" }],
  ["daily 09:30 EST", { reason: "bad-zone" }],
])("%j reads as %j", (text, expected) => {
  expect(parseSchedule(text)).toMatchObject(expected);
});

test.each([
  ["that the clocks skip", "2027-03-27T12:00Z", ["2027-03-28T01:00", "2027-03-29T00:30"]],
  [
    "that comes twice",
    "2027-10-30T12:00Z",
    [expect.stringContaining("2027-10-31"), "2027-11-01T01:30"],
  ],
])("a time %s runs once", (_, from, expected) => {
  const schedule = { days: [0, 1, 2, 3, 4, 5, 6], hour: 2, minute: 30, zone: "Europe/Paris" };
  const first = nextRun(schedule, Date.parse(from));
  const runs = [first, nextRun(schedule, first + 500)];
  expect(runs.map((at) => new Date(at).toISOString().slice(0, 16))).toEqual(expected);
});

test("the next run is within the week, on a chosen day, at the zone's own time", () => {
  const schedules = fc.record({
    days: fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 1 }),
    hour: fc.integer({ min: 4, max: 23 }),
    minute: fc.nat(59),
    zone: fc.constantFrom(
      "UTC",
      "Europe/London",
      "America/Los_Angeles",
      "Australia/Lord_Howe",
      "Asia/Kathmandu",
    ),
  });
  fc.assert(
    fc.property(schedules, fc.nat(365 * 24), (schedule, hours) => {
      const after = Date.parse("2027-01-01") + hours * HOUR;
      const at = nextRun(schedule, after);
      expect(at).toBeGreaterThan(after);
      expect(at - after).toBeLessThanOrEqual(7 * DAY + HOUR);
      const wall = new Date(`${new Date(at).toLocaleString("sv", { timeZone: schedule.zone })}Z`);
      expect(schedule.days).toContain(wall.getUTCDay());
      expect([wall.getUTCHours(), wall.getUTCMinutes()]).toEqual([schedule.hour, schedule.minute]);
    }),
  );
});

test("any text gives a refusal, or a schedule that can run", () => {
  const word = fc.oneof(
    fc.constantFrom("daily", "mon-", "sun", "9:30", "24:00", "pm", "UTC", ","),
    fc.string(),
  );
  fc.assert(
    fc.property(fc.array(word, { maxLength: 4 }), (words) => {
      const parsed = parseSchedule(words.join(" "));
      if (parsed.ok)
        expect(nextRun({ ...parsed, zone: parsed.zone ?? "UTC" }, 0)).toBeGreaterThan(0);
      else expect(parsed.reason).toMatch(/^(no|bad|days)-/);
    }),
    { numRuns: 500 },
  );
});
