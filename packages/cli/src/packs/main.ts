// The body of `npm run pack`. An install from git keeps `dist/cli`.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { repository } from "../ownPackage.js";
import { assembleCli } from "./assembleCli.js";
import { readManifest, tarballName } from "./manifest.js";
import { writeTarball } from "./writeTarball.js";

const [cli, packs] = [join(repository, "dist/cli"), join(repository, "dist/packs")];
for (const folder of [cli, packs]) rmSync(folder, { recursive: true, force: true });
assembleCli(cli);
cpSync(join(cli, "packs"), packs, { recursive: true, filter: (path) => !path.endsWith(".json") });
writeTarball(cli, join(packs, tarballName(readManifest(cli))));
for (const file of readdirSync(packs)) console.log(resolve(packs, file));
