// The frame that talks SCORM 1.2 to a course system. It stays while the pages inside it change.
// The score is the share of question kinds that the student has got right at a first try.
// The course is complete once they have answered a question of every lesson rightly.

/** @type {{start: string, topics: string[][]}} Each lesson's kinds of question. */
const { start, topics } = JSON.parse(String(document.getElementById("course")?.textContent));
const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const HERE = new URL(".", location.href).href;
const LONGEST_LOCATION = 255;

/** @type {(from: Window | null) => any} */
function apiAbove(from) {
  try {
    if (!from) return undefined;
    return (
      /** @type {any} */ (from).API ?? (from.parent === from ? undefined : apiAbove(from.parent))
    );
  } catch {
    return undefined; // a window of another origin
  }
}

const api = apiAbove(window) ?? apiAbove(window.top?.opener ?? null);
let isOpen = String(api?.LMSInitialize("")) === "true";
const opened = Date.now();
/** @param {string} name */
const get = (name) => (isOpen ? String(api.LMSGetValue(name)) : "");

// The system's own record counts, and not the browser's: students may share a computer. It is
// "solved|solved at once|version". A record keeps the version that began it, and 1 is not written.
const record = (get("cmi.suspend_data") || "||2").split("|");
const [solved, atOnce] = [0, 1].map((part) => new Set(record[part]?.split(",").filter(Boolean)));
const version = record[2] ?? "1";

const [mode, status] = [get("cmi.core.lesson_mode"), get("cmi.core.lesson_status")];
const wasFinished = ["completed", "passed", "failed"].includes(status);
// Moodle opens a completed package only for review, and yet keeps the score that is earned there.
const counts =
  mode === "review" ? wasFinished : mode !== "browse" && get("cmi.core.credit") !== "no-credit";

/** @param {Record<string, string | number>} values */
function send(values) {
  if (!isOpen) return;
  for (const [name, value] of Object.entries(values)) api.LMSSetValue(name, String(value));
  api.LMSCommit("");
}

/** @type {typeof send} */
const report = (values) => (counts ? send(values) : undefined);

/** Only what has risen. Any score at all, even 0, becomes a grade. */
function gains() {
  const kinds = topics.flat();
  const score = Math.round((100 * kinds.filter((kind) => atOnce.has(kind)).length) / kinds.length);
  const isComplete = topics.every((topic) => topic.some((kind) => solved.has(kind)));
  const scored = {
    "cmi.core.score.min": 0,
    "cmi.core.score.max": 100,
    "cmi.core.score.raw": score,
  };
  return {
    "cmi.suspend_data": [[...solved], [...atOnce], ...record.slice(2)].join("|"),
    ...(score > Number(get("cmi.core.score.raw")) && scored),
    ...(isComplete && !wasFinished && { "cmi.core.lesson_status": "completed" }),
  };
}

/**
 * Tells helpers/storage-name.js whose work the pages keep. Version 1 kept everyone's under one
 * name. That stays with the first student to return who used version 1, and no newcomer sees it.
 * @param {string} student
 */
function keepWorkOf(student) {
  const HEIR = "gcn-lab/heir";
  try {
    if (version === "1" && !localStorage.getItem(HEIR)) localStorage.setItem(HEIR, student);
    const isHeir = (localStorage.getItem(HEIR) ?? "") === student; // with no system, there is no id
    const name = isHeir ? "gcn-lab" : `gcn-lab:${encodeURIComponent(student)}`;
    localStorage.setItem(`gcn-lab/storage/${HERE}`, name);
  } catch {
    // This frame may keep nothing, so there is nothing to inherit.
  }
}

frame.onload = () => {
  const inner = /** @type {Window} */ (frame.contentWindow);
  const path = inner.location.href.split("?")[0].slice(HERE.length);
  document.title = inner.document.title;
  report({ "cmi.core.lesson_location": path.slice(0, LONGEST_LOCATION) });
  inner.addEventListener("lab-marked", (event) => {
    const { named, right, first } = /** @type {CustomEvent} */ (event).detail;
    if (right) solved.add(named[0]);
    if (right && first) atOnce.add(named[0]);
    report(gains());
  });
};

addEventListener("pagehide", () => {
  const seconds = Math.round((Date.now() - opened) / 1000);
  const time = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map((part) =>
    String(Math.floor(part)).padStart(2, "0"),
  );
  report({ "cmi.core.session_time": time.join(":") });
  if (isOpen) api.LMSFinish("");
  isOpen = false;
});

// Moodle takes a package that is left "not attempted" for completed, and grades it.
if (["", "not attempted", "browsed"].includes(status))
  send({ "cmi.core.lesson_status": counts ? "incomplete" : "browsed" });
report({ ...gains(), "cmi.core.exit": "suspend" });
keepWorkOf(get("cmi.core.student_id"));
const left = get("cmi.core.lesson_location");
const isOurs =
  /^[\w-]+\/[\w-]+\/index\.html$/.test(left) && left.split("/")[0] === start.split("/")[0];
frame.src = isOurs ? left : start;
export {};
