import { readdirSync, readFileSync } from "node:fs";
import { parseImportSpec } from "@jgengine/assets";
import { claimedType } from "../../../packages/assets/dist/fileTypes/classifyAsset.js";
import { findDamage } from "../../../packages/assets/dist/fileTypes/findDamage.js";
import { matcherOf } from "../../../packages/assets/dist/matcherOf.js";
import { mutateBytes, mutateJsonText } from "../mutate.js";
import type { Target } from "../target.js";

const SPEC = JSON.stringify({
  version: 1,
  ignore: ["**/*.blend"],
  rules: [{ match: "props/*.glb", id: "a", license: "CC0-1.0", space: { units: "cm", facing: "-x" } }],
});

/** An `import.json`, and then its patterns. */
export const importSpecs: Target = () => (dice, show) => {
  const { ignore = [], rules = [] } = parseImportSpec(show(mutateJsonText(dice, SPEC)));
  for (const pattern of [...ignore, ...rules.map(({ match }) => match)]) matcherOf(pattern)(`${"a".repeat(60)}.glb`);
  return "decoded";
};

/** Images, sounds, fonts and models, as far as their structure is checked. */
export const assetFiles: Target = () => {
  const files = ["packages/assets/src/files", "packages/shell/src/models/files"].flatMap((folder) =>
    readdirSync(folder)
      .sort()
      .filter(claimedType)
      .map((name) => ({ name, bytes: readFileSync(`${folder}/${name}`) })),
  );
  return (dice, show) => {
    const { name, bytes } = dice.pick(files);
    return findDamage(show(mutateBytes(dice, bytes)), claimedType(name)) ? "refused" : "decoded";
  };
};
