// Reads the command line.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { userPath } from "../command";
import { fileUrl } from "./browser";
import { VIEWS, type Job, type Report, type View } from "./job";

const USAGE = `Usage: npm run render -- MODEL.glb [MORE.glb ...] -o SHEET.png
  --clip NAME        a clip, "last" (the default), or "rest" for the rest pose
  --time S[,S...]    a row for each of these times (default 0)
  --views A[,B...]   ${VIEWS.join(", ")}
  --report AIM.json  draws the bore, sights and eye from \`boresight aim --json\`
  --focus NODE       centres on a node, by name or "#index"
  --span M           the width that a picture shows, in the model's units
  --size N           pixels a picture (default 480)`;

const MAX_SIZE_PX = 4096; // The largest drawing buffer that every WebGL 2 driver in use offers.

function readNumber(option: string, text: string, least: number, most = Number.MAX_VALUE): number {
  const value = text.trim() === "" ? NaN : Number(text);
  if (value >= least && value <= most) return value;
  const range = most === Number.MAX_VALUE ? `of at least ${least}` : `from ${least} to ${most}`;
  throw new Error(`--${option} takes a number ${range}, not "${text}".`);
}

export function readSize(text: string): number {
  return Math.round(readNumber("size", text, 64, MAX_SIZE_PX));
}

export function readViews(text: string | undefined, hasEye: boolean): View[] {
  const names = text ?? `front,side,top,three-quarter${hasEye ? ",eye" : ""}`;
  return names.split(",").map((name) => {
    const view = VIEWS.find((known) => known === name);
    if (!view) throw new Error(`There is no view "${name}". Choose from ${VIEWS.join(", ")}.`);
    if (view === "eye" && !hasEye) throw new Error("The eye view needs a --report that has an eye.");
    return view;
  });
}

function readReport(path: string): Report {
  const text = readFileSync(userPath(path), "utf8");
  const refusal = `${path} isn't a report. Save what \`boresight aim --json\` prints.`;
  let report: Partial<Report> | null;
  try {
    report = JSON.parse(text) as Partial<Report> | null;
  } catch (cause) {
    throw new Error(refusal, { cause });
  }
  if (!report?.muzzle) throw new Error(refusal);
  return { ...report, muzzle: report.muzzle };
}

export function readOptions(): { job: Job; modelPaths: string[]; outputPath: string } {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      output: { ...text, short: "o" },
      clip: text,
      time: text,
      views: text,
      report: text,
      focus: text,
      span: text,
      size: text,
    },
  });
  if (positionals.length === 0 || values.output === undefined) throw new Error(USAGE);
  const modelPaths = positionals.map(userPath);
  const report = values.report === undefined ? undefined : readReport(values.report);
  const job: Job = {
    models: modelPaths.map((path) => ({ name: basename(path), url: fileUrl(path), report })),
    clip: values.clip ?? "last",
    timesS: (values.time ?? "0").split(",").map((time) => readNumber("time", time, 0)),
    views: readViews(values.views, Boolean(report?.eye)),
    focus: values.focus,
    span: values.span === undefined ? undefined : readNumber("span", values.span, 0.001),
    sizePx: readSize(values.size ?? "480"),
  };
  return { job, modelPaths, outputPath: userPath(values.output) };
}
