// Starts the workbench.
import "./style.css";
import { init } from "boresight";
import wasm from "boresight/boresight.wasm";
import { render } from "preact";
import { App } from "./shell/app";
import { report } from "./state/notices";
import { restoreProject } from "./storage/sync";

addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));

await init(wasm);
await restoreProject();
render(<App />, document.body);
