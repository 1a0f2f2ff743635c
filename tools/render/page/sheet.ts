// The page's entry: lays the pictures out on one canvas, and labels them.
import { Box3, Vector3 } from "three";
import type { Job, Report, Subject } from "../job";
import { cameraFor, type Framing } from "./cameras";
import { drawMarks, locateMarks } from "./marks";
import { Model } from "./model";
import { Studio } from "./studio";

const MARGIN = 1.12; // Room round a model that is fitted to the picture.
const UPPER_BODY_MARGIN = 1.3; // More, since the head and elbows reach past their joints.
const LABEL_INSET_PX = 6;

/** Over all the times, so that a model's rows can be compared. */
function boundsOverTime(model: Model, timesS: number[]): Box3 {
  const bounds = new Box3();
  for (const timeS of timesS) {
    model.poseAt(timeS);
    bounds.union(model.bounds());
  }
  return bounds;
}

function longestSide(bounds: Box3): number {
  return Math.max(...bounds.getSize(new Vector3()).toArray()) || 1;
}

function upperBodyBounds(model: Model, report: Report): Box3 {
  const { muzzle, eye } = locateMarks(model, report);
  const joints = (report.arms ?? []).flatMap((arm) => [arm.upper, arm.lower, arm.hand]).filter((node) => node !== null);
  const points = joints.map((node) => model.nodeAt(node).getWorldPosition(new Vector3()));
  return new Box3().setFromPoints([...points, muzzle, eye ?? muzzle]).expandByObject(model.nodeAt(report.muzzle.node));
}

function frame(model: Model, bounds: Box3, job: Job, report: Report | undefined): Framing {
  const modelSize = longestSide(bounds);
  if (job.upperBody && report) {
    const upper = upperBodyBounds(model, report);
    const span = longestSide(upper) * UPPER_BODY_MARGIN;
    return { centre: upper.getCenter(new Vector3()), modelSize, span, wideEye: true };
  }
  const centre = bounds.getCenter(new Vector3());
  if (job.focus !== undefined) model.nodeNamed(job.focus).getWorldPosition(centre);
  return { centre, modelSize, span: job.span ?? modelSize * MARGIN };
}

class Sheet {
  readonly canvas = document.createElement("canvas");
  private readonly context: CanvasRenderingContext2D;
  private readonly studio: Studio;
  private rowCount = 0;

  constructor(private readonly job: Job) {
    this.canvas.width = job.sizePx * job.views.length;
    this.canvas.height = job.sizePx * job.models.length * job.timesS.length;
    const context = this.canvas.getContext("2d");
    if (!context) throw new Error("The browser has no 2D canvas.");
    this.context = context;
    this.studio = new Studio(job.sizePx);
  }

  addRow(model: Model, report: Report | undefined, framing: Framing, caption: string): void {
    const { context } = this;
    const { views, sizePx } = this.job;
    const marks = report && locateMarks(model, report);
    for (const [column, view] of views.entries()) {
      const camera = cameraFor(view, framing, marks);
      context.save();
      context.translate(column * sizePx, this.rowCount * sizePx);
      context.beginPath();
      context.rect(0, 0, sizePx, sizePx);
      context.clip();
      context.drawImage(this.studio.photograph(model.root, camera), 0, 0);
      if (marks) drawMarks(context, marks, camera, sizePx, 10 * framing.modelSize);
      this.label(column === 0 ? caption : "", view);
      context.restore();
    }
    this.rowCount++;
  }

  private label(above: string, below: string): void {
    const { context } = this;
    const { sizePx } = this.job;
    context.strokeStyle = "#ffffff";
    context.strokeRect(0, 0, sizePx, sizePx);
    context.fillStyle = "#1c2028";
    context.font = "13px sans-serif";
    context.textBaseline = "top";
    context.fillText(above, LABEL_INSET_PX, LABEL_INSET_PX, sizePx - 2 * LABEL_INSET_PX);
    context.textBaseline = "bottom";
    context.fillText(below, LABEL_INSET_PX, sizePx - LABEL_INSET_PX);
  }
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function addModel(sheet: Sheet, job: Job, { name, url, report, turnRound }: Subject): Promise<void> {
  const model = await Model.load(url, job.clip);
  if (turnRound) model.root.rotateY(Math.PI);
  const bounds = boundsOverTime(model, job.timesS);
  for (const timeS of job.timesS) {
    model.poseAt(timeS);
    const moment = model.clip ? `${model.clip.name} at ${timeS} s` : "rest pose";
    sheet.addRow(model, report, frame(model, bounds, job, report), `${name}, ${moment}`);
  }
}

window.drawSheet = async (job) => {
  const sheet = new Sheet(job);
  for (const subject of job.models) {
    try {
      await addModel(sheet, job, subject);
    } catch (error) {
      return { error: `${subject.name}: ${messageOf(error)}` };
    }
  }
  const pngUrl = sheet.canvas.toDataURL("image/png");
  if (pngUrl.startsWith("data:image/png")) return { pngUrl };
  return { error: "The sheet is too large for the browser. Use a smaller --size, or fewer times or views." };
};
