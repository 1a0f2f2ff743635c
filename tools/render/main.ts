// Renders glTF models to one labelled contact sheet: a row a model and time, a column a view.
import { runCommand } from "../command";
import { drawToFile } from "./browser";
import { readOptions } from "./options";

await runCommand("render", async () => {
  const { job, modelPaths, outputPath } = readOptions();
  await drawToFile(job, modelPaths, outputPath);
});
