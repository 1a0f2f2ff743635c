// Renders glTF models to one labelled contact sheet: a row a model and time, a column a view.
import { writeFile } from "node:fs/promises";
import { runCommand } from "../command";
import { drawInBrowser } from "./browser";
import { readOptions } from "./options";

await runCommand("render", async () => {
  const { job, modelPaths, outputPath } = readOptions();
  const outcome = await drawInBrowser(job, modelPaths);
  if ("error" in outcome) throw new Error(outcome.error);
  await writeFile(outputPath, outcome.pngUrl.slice(outcome.pngUrl.indexOf(",") + 1), "base64");
  console.log(outputPath);
});
