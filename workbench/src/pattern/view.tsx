import type { JSX } from "preact";
import { Layout } from "../shell/parts";
import { WeaponPicker, WeaponSettings } from "../shell/weapon-panel";

export function PatternView(): JSX.Element {
  return (
    <Layout
      hints={[]}
      side={
        <>
          <WeaponPicker />
          <WeaponSettings />
        </>
      }
    >
      {null}
    </Layout>
  );
}
