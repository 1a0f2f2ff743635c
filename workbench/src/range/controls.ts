// The mouse, the keys and a gamepad.
import { signal } from "@preact/signals";
import { isTyping, type Hint } from "../shell/parts";
import { dismissAbout, notify } from "../state/notices";
import { chosenWeapon, project, weaponIndex } from "../state/project";
import type { Intent } from "./intent";
import { drilling, firstPerson, mouseDegPerCount } from "./options";

/** For each action: keys' codes, mouse buttons and buttons of the standard gamepad. */
const BINDINGS = {
  forward: ["KeyW", "ArrowUp"],
  back: ["KeyS", "ArrowDown"],
  left: ["KeyA", "ArrowLeft"],
  right: ["KeyD", "ArrowRight"],
  leanLeft: ["KeyZ", "Pad4"],
  leanRight: ["KeyX", "Pad5"],
  sprint: ["ShiftLeft", "ShiftRight", "Pad10"],
  crouch: ["KeyC", "Pad1"],
  jump: ["Space", "Pad0"],
  trigger: ["Mouse0", "Pad7"],
  ads: ["Mouse2", "KeyE", "Pad6"],
  reload: ["KeyR", "Pad2"],
  inspect: ["KeyF", "Pad14"],
  pickUp: ["KeyG", "Pad8"],
  zoom: ["KeyN", "Wheel", "Pad15"],
  sight: ["KeyM", "Pad15"],
  shoulder: ["KeyY"],
  fireMode: ["KeyB", "Pad12"],
  nextWeapon: ["KeyQ", "Pad3"],
  view: ["KeyV", "Pad11"],
  clear: ["KeyH", "Pad13"],
  take: ["KeyT", "Pad9"],
};
type Action = keyof typeof BINDINGS;

export const KEY_HINTS: readonly Hint[] = [
  ["WASD", "move"],
  ["Click", "fire"],
  ["Right or E", "aim"],
  ["Shift", "sprint, hold breath"],
  ["Space", "jump"],
  ["C", "crouch"],
  ["Z X", "lean"],
  ["R", "reload"],
  ["G", "refill"],
  ["F", "inspect"],
  ["1–8", "weapon"],
  ["B", "fire mode"],
  ["N", "zoom"],
  ["M", "sight"],
  ["V", "view"],
  ["Y", "shoulder"],
  ["H", "clear hits"],
  ["T", "record"],
  ["/", "find a setting"],
  ["Esc", "free the mouse"],
];

export const PAD_HINTS: readonly Hint[] = [
  ["Left stick", "move; press to sprint or hold breath"],
  ["Right stick", "look; press for the view"],
  ["RT", "fire"],
  ["LT", "aim"],
  ["LB RB", "lean"],
  ["A", "jump"],
  ["X", "reload"],
  ["B", "crouch"],
  ["Y", "weapon"],
  ["Up", "fire mode"],
  ["Left", "inspect"],
  ["Right", "zoom, sight"],
  ["Down", "clear hits"],
  ["Back", "refill"],
  ["Start", "record"],
];

const CAPTURE = "capturing the mouse";
const DEAD_ZONE = 0.15;
const STICK_DEG_PER_S = 200;
/** A trackpad sends dozens of events for one swipe. */
const WHEEL_REST_MS = 150;

export const mouseCaptured = signal(false);
/** Whether the gamepad was the last thing to be touched. */
export const usingPad = signal(false);

function tilt(axis = 0): number {
  return (Math.sign(axis) * Math.max(Math.abs(axis) - DEAD_ZONE, 0)) / (1 - DEAD_ZONE);
}

export class Controls {
  readonly #held = new Set<string>();
  /** Since the last tick, so that a press is never too short to count. */
  readonly #pressed = new Set<string>();
  #sticks: readonly number[] = [];
  #lookRightDeg = 0;
  #lookUpDeg = 0;
  #wheeledMs = -Infinity;

  constructor(readonly commands: { clearHits(): void; toggleTake(): void }) {}

  /** Until `signal` aborts. */
  listen(canvas: HTMLCanvasElement, signal: AbortSignal): void {
    const on = <K extends keyof DocumentEventMap>(type: K, listener: (event: DocumentEventMap[K]) => void): void =>
      document.addEventListener(type, listener, { signal });
    const capture = (): void => {
      // Older browsers return no promise, and every one reports a refusal as an event.
      if (!mouseCaptured.value) Promise.resolve(canvas.requestPointerLock()).catch(() => undefined);
    };
    canvas.addEventListener("click", capture, { signal });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    on("pointerlockerror", () =>
      notify("warning", "The browser kept the mouse. Wait a moment, and click the range again.", CAPTURE),
    );
    on("pointerlockchange", () => {
      mouseCaptured.value = document.pointerLockElement === canvas;
      if (mouseCaptured.value) drilling.value = usingPad.value = false;
      dismissAbout(CAPTURE);
      this.#held.clear();
    });
    on("mousemove", ({ movementX, movementY }) => {
      if (!mouseCaptured.value) return;
      this.#lookRightDeg += movementX * mouseDegPerCount.value;
      this.#lookUpDeg -= movementY * mouseDegPerCount.value;
    });
    on("mousedown", ({ button }) => mouseCaptured.value && this.#press(`Mouse${button}`));
    on("mouseup", ({ button }) => this.#held.delete(`Mouse${button}`));
    on("wheel", ({ timeStamp }) => {
      if (mouseCaptured.value && timeStamp > this.#wheeledMs + WHEEL_REST_MS) this.#pressed.add("Wheel");
      this.#wheeledMs = timeStamp;
    });
    // A field that takes the focus, as the search does on "/", needs the keys.
    on("focusin", ({ target }) => target instanceof HTMLInputElement && document.exitPointerLock());
    on("keydown", (event) => this.#onKey(event));
    on("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear(), { signal });
    signal.addEventListener("abort", () => {
      document.exitPointerLock();
      mouseCaptured.value = false;
      this.#held.clear();
    });
  }

  /** Once a frame. The look turns in real time, however slowly the range runs. */
  pollGamepad(dtS: number): void {
    const pad =
      "getGamepads" in navigator ? navigator.getGamepads().find((each) => each?.mapping === "standard") : null;
    this.#sticks = pad?.axes.slice(0, 4).map(tilt) ?? [];
    if (this.#sticks.some(Boolean)) {
      usingPad.value = true;
      drilling.value = false;
    }
    const [, , right = 0, down = 0] = this.#sticks;
    const rate = Math.hypot(right, down) * STICK_DEG_PER_S * dtS; // Squaring the tilt leaves room for fine aim.
    this.#lookRightDeg += right * rate;
    this.#lookUpDeg -= down * rate;
    for (const code of Object.values(BINDINGS).flat()) {
      if (!code.startsWith("Pad")) continue;
      if (pad?.buttons[Number(code.slice("Pad".length))]?.pressed) this.#press(code);
      else this.#held.delete(code);
    }
  }

  /** Once a tick. */
  read(): Intent {
    const pressed = (action: Action): boolean => BINDINGS[action].some((code) => this.#pressed.has(code));
    const held = (action: Action): boolean => pressed(action) || BINDINGS[action].some((code) => this.#held.has(code));
    const [right = 0, back = 0] = this.#sticks;
    const intent = {
      forward: Number(held("forward")) - Number(held("back")) - back,
      right: Number(held("right")) - Number(held("left")) + right,
      lean: Number(held("leanRight")) - Number(held("leanLeft")),
      lookRightDeg: this.#lookRightDeg,
      lookUpDeg: this.#lookUpDeg,
      trigger: held("trigger"),
      ads: held("ads"),
      sprint: held("sprint"),
      crouch: held("crouch"),
      jump: pressed("jump"),
      reload: pressed("reload"),
      inspect: pressed("inspect"),
      pickUp: pressed("pickUp"),
      nextFireMode: pressed("fireMode"),
      nextZoom: pressed("zoom"),
      nextSight: pressed("sight"),
      otherShoulder: pressed("shoulder"),
    };
    this.#pressed.clear();
    this.#lookRightDeg = this.#lookUpDeg = 0;
    return intent;
  }

  #onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // While the mouse is free, the keys that work the panel are left to it.
    if (!mouseCaptured.value && (isTyping(event) || !/^(Key|Digit)/.test(event.code))) return;
    const weapon = Number(/^Digit(\d)$/.exec(event.code)?.[1]) - 1;
    if (project.value.weapons[weapon]) chosenWeapon.value = weapon;
    else if (Object.values(BINDINGS).some((codes) => codes.includes(event.code))) this.#press(event.code);
    else return;
    event.preventDefault();
  }

  #press(code: string): void {
    if (this.#held.has(code)) return;
    this.#held.add(code);
    this.#pressed.add(code);
    usingPad.value = code.startsWith("Pad");
    if (BINDINGS.view.includes(code)) firstPerson.value = !firstPerson.value;
    else if (BINDINGS.clear.includes(code)) this.commands.clearHits();
    else if (BINDINGS.take.includes(code)) this.commands.toggleTake();
    else if (BINDINGS.nextWeapon.includes(code)) {
      chosenWeapon.value = (weaponIndex.value + 1) % project.value.weapons.length;
    } else drilling.value = false;
  }
}
