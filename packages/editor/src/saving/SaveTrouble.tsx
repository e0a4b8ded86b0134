import type { ReactNode } from "react";
import { useSceneFile } from "./useSceneFile.js";

/** Says why the scene cannot be saved, and offers the ways out. None of them loses either side's work. */
export function SaveTrouble(): ReactNode {
  const { file, manifest, trouble } = useSceneFile();
  if (!trouble) return null;
  const path = manifest?.path ?? "The scene";
  const button = (label: string, onClick: () => void): ReactNode => (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );

  if (trouble.kind === "conflict") {
    return (
      <div className="jge-trouble" role="alert">
        <p>
          <b>{path} changed on disk while you were editing.</b>{" "}
          {trouble.merged.ok ? "The changes touch different things." : trouble.merged.detail}
        </p>
        {trouble.merged.ok && button("Merge and save", () => file.resolve("both"))}
        {button("Save mine, download theirs", () => file.resolve("mine"))}
        {button("Load theirs, download mine", () => file.resolve("theirs"))}
      </div>
    );
  }

  const headline = {
    away: "Saves cannot reach the project.",
    broken: `${path} is broken, and is left as it is until you mend it.`,
    refused: `${path} was not saved.`,
  }[trouble.kind];
  return (
    <div className="jge-trouble" role="alert">
      <p>
        <b>{headline}</b> {trouble.detail}
      </p>
      {button("Check again", file.refresh)}
      {button("Download my scene", file.download)}
    </div>
  );
}
