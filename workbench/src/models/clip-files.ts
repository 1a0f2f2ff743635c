// Tells files of clips from characters, and joins them to the character that they are for.
import type { ModelFiles } from "../state/project";
import { loaded, type Model } from "./models";

/** Mixamo gives a character that was downloaded without an animation a clip of two frames. */
const STILL_S = 0.1;

function countMotions({ character }: Model): number {
  return character.animations.filter(({ duration, tracks }) => tracks.length > 0 && duration > STILL_S).length;
}

function hasNoMesh({ source, character }: Model): boolean {
  return character.animations.length > 0 && !source.scene.getObjectByProperty("isMesh", true);
}

function isSkinned({ source }: Model): boolean {
  return source.scene.getObjectByProperty("isSkinnedMesh", true) !== undefined;
}

/**
 * Those of one drop's loaded models, guns aside, that are there for their clips: any with no mesh, where there is a character to
 * play them; and beside a character that has no motion of its own, any other character that has.
 */
export function findClipFiles(models: readonly ModelFiles[], hasCharacter: boolean): ModelFiles[] {
  const bare = models.filter((files) => hasNoMesh(loaded(files)));
  const skinned = models.filter((files) => isSkinned(loaded(files)));
  const animated = skinned.filter((files) => countMotions(loaded(files)) > 0);
  const canPlay = hasCharacter || bare.length < models.length;
  const found = [...(canPlay ? bare : []), ...(skinned.length - animated.length === 1 ? animated : [])];
  return models.filter((files) => found.includes(files));
}

/** A file takes the place of an earlier one of its name, as when it has been exported again. */
export function withClipFiles(character: ModelFiles, added: readonly ModelFiles[]): ModelFiles {
  const byName = new Map([...(character.clips ?? []), ...added].map((files) => [files.name, files]));
  return { ...character, clips: [...byName.values()] };
}

/** Whether two are one model as it was opened, whatever clips each has been given since. */
export function isSameBody(a: ModelFiles, b: ModelFiles): boolean {
  return a.files === b.files;
}

/** What adding the files that `before` lacks warned of. */
export function newClipWarnings(character: ModelFiles, before: ModelFiles): string[] {
  const { clipWarnings } = loaded(character);
  return (character.clips ?? []).flatMap((files, at) =>
    before.clips?.includes(files) ? [] : (clipWarnings[at] ?? []),
  );
}
