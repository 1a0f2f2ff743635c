// The header's buttons for a whole project.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { attempt } from "../state/notices";
import { project } from "../state/project";
import { isNewProject, saveProject, startProject } from "./project-file";

const isNew = computed(() => isNewProject(project.value));

export function ProjectButtons(): JSX.Element {
  return (
    <>
      <button title="The character, guns, clips, rig and weapons, as one zip file" onClick={() => attempt(saveProject)}>
        Save project
      </button>
      <button
        disabled={isNew.value}
        title="Start again from the mannequin and the built-in weapons. Undo goes back."
        onClick={startProject}
      >
        New project
      </button>
    </>
  );
}
