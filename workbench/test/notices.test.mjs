// Notices and warnings in the smallest window: where they are, what they move, and how long they stay.
import assert from "node:assert/strict";
import test from "node:test";
import { showing, write } from "./rig-support.mjs";
import { button, drop, field, setSetting, type, withWorkbench } from "./support.mjs";

const viewport = { width: 1024, height: 600 };

/** The rectangles of the stage, and of each control outside the notices. */
function controlsOf(page) {
  const controls = page.locator(":is(header, main) :is(button, input, select, summary), .stage");
  return controls.evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
}

async function assertClearOfControls(page, notice) {
  const [own, strip] = [await notice.boundingBox(), await field(page, "Messages").boundingBox()];
  assert.ok(own.y >= strip.y && own.y + own.height <= viewport.height, "It is on screen.");
  const isUnder = ({ left, right, top, bottom }) =>
    left < strip.x + strip.width && right > strip.x && top < strip.y + strip.height && bottom > strip.y;
  assert.deepEqual((await controlsOf(page)).filter(isUnder), []);
}

test("a warning or a refusal is on screen, moves and covers no control, and goes with its cause", () =>
  withWorkbench(
    "pattern",
    async (page) => {
      const [warning, refusal] = [page.locator(".notice.warning"), page.getByRole("alert")];
      const view = (name) => page.getByRole("tab", { name }).click();
      await setSetting(page, "ads.fov_deg", "50");
      const before = await controlsOf(page);
      await type(page, "ads.fov_deg", "0");
      await warning.getByText("ads has no effect").waitFor();
      await type(page, "ads.fov_deg", "wide");
      assert.match(await refusal.innerText(), /ads\.fov_deg: "wide" isn't a number/);
      assert.equal(await field(page, "ads.fov_deg").getAttribute("aria-invalid"), "true");
      assert.deepEqual(await controlsOf(page), before);
      await assertClearOfControls(page, refusal);

      await button(page, "Pistol").click();
      assert.equal(await page.locator(".notice").count(), 0);
      await button(page, "Rifle").click();
      await type(page, "Yaw of point 1", "500");
      await button(page, "Undo").click();
      assert.equal(await page.locator(".notice").count(), 0);

      // The first edit of a cumulative spray takes a warning away and brings another.
      await button(page, "Shotgun").click();
      const loop = page.getByLabel(/^Loop/);
      await loop.hover();
      const place = await loop.boundingBox();
      await loop.click();
      assert.deepEqual(await loop.boundingBox(), place);
      await button(page, "Undo").click();

      for (const name of ["Range", "Rig"]) {
        await view(name);
        await (name === "Rig" ? showing(page, "Mannequin") : page.getByText("Click to").waitFor());
        assert.equal(await refusal.count(), 0);
        const calm = await controlsOf(page);
        await drop(page, write("bad.json", "{"));
        await assertClearOfControls(page, refusal);
        assert.deepEqual(await controlsOf(page), calm);
      }
      await field(page, "Find a setting").fill("space.up");
      await field(page, "space.up").selectOption("+z");
      await assertClearOfControls(page, refusal.filter({ hasText: "space" }));
      assert.equal(await field(page, "space.up").inputValue(), "+y");
    },
    { viewport },
  ));
