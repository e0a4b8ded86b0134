// A skill may be installed without the others, so its pages name them and never link to them.
import type { Capability } from "./findCapabilities.js";
import type { ApiSymbol } from "./readApi.js";
import type { Skill } from "./readSkills.js";
import { MAIN_SKILL } from "./skillOf.js";

/** A skill and the declarations that it documents. */
export interface Area extends Skill {
  symbols: ApiSymbol[];
}

const GENERATED = "<!-- Generated from the packages by `npm run docs:api`. Do not edit. -->";

/** A skill's `api.md`. */
export function apiPage(area: Area, areas: Area[]): string {
  const own = sections(area.symbols).flatMap(({ heading, symbols }) => [`## ${heading}`, ...symbols.flatMap(entry)]);
  const others = surveyed(area, areas).flatMap((other) => [`## In the ${other.name} skill`, nameList(other.symbols)]);
  const lead =
    own.length === 0
      ? "This skill has no exports of its own. The signature of each name below is in the `api.md` of its skill."
      : "Each symbol stands once, under its canonical import. Search for `### name`, here and then in the other skills'\n" +
        "`api.md`. Supporting types are mentioned by signatures, and cannot be imported.";
  return page(`# API of the ${area.name} skill`, GENERATED, lead, ...own, ...others);
}

/** A skill's `capabilities.md`. */
export function capabilitiesPage(area: Area, areas: Area[]): string {
  const others = surveyed(area, areas).flatMap((other) => {
    const table = capabilityTable(other.symbols);
    return table.length > 0 ? [`## In the ${other.name} skill`, ...table] : [];
  });
  const lead = "Find the need, then search the `api.md` of its skill for the name.";
  return page(`# Capabilities of the ${area.name} skill`, GENERATED, lead, ...capabilityTable(area.symbols), ...others);
}

/** `skills/api.md`. */
export function indexPage(areas: Area[]): string {
  const lead =
    "Every export of every package, by skill and canonical import. Each skill's reference has the signatures.";
  const lists = areas.flatMap(({ name, description, symbols }) => [
    `## ${name}`,
    description,
    `[Guide](${name}/SKILL.md), [capabilities](${name}/capabilities.md), [reference](${name}/api.md).`,
    ...(symbols.length > 0 ? [nameList(symbols)] : []),
  ]);
  return page("# JGengine API", GENERATED, lead, ...lists);
}

/** `llms.txt`, in the form that llmstxt.org gives. */
export function llmsPage(skills: Skill[]): string {
  const recipes = skills.flatMap(({ name, recipes }) =>
    recipes.map(({ path, title }) => `- [${title}](skills/${name}/${path})`),
  );
  return page(
    "# JGengine",
    "> A TypeScript game SDK. One definition runs solo in a browser, headless in a test, and as an authoritative\n" +
      "> multiplayer world that survives crashes.",
    `Start with the ${MAIN_SKILL} skill. The \`@jgengine\` packages on the public npm registry are another implementation.`,
    "## Skills",
    skills.map(({ name, description }) => `- [${name}](skills/${name}/SKILL.md): ${description}`).join("\n"),
    "## Recipes",
    recipes.join("\n"),
    "## Reference",
    `- [Capabilities](skills/${MAIN_SKILL}/capabilities.md): what to use for each need\n` +
      "- [API](skills/api.md): every export, and where its signature is",
    "## Optional",
    "- [README](README.md): limits, figures and the manual\n- [Changelog](CHANGELOG.md): changes and upgrade steps",
  );
}

function page(...blocks: string[]): string {
  return `${blocks.join("\n\n")}\n`;
}

/** The main skill also lists what the others have, as does one that has nothing of its own. */
function surveyed(area: Area, areas: Area[]): Area[] {
  if (area.name !== MAIN_SKILL && area.symbols.length > 0) return [];
  return areas.filter((other) => other !== area && other.symbols.length > 0);
}

/** Groups by canonical import: the packages' roots, then deeper paths, then what cannot be imported. */
function sections(symbols: ApiSymbol[]): { heading: string; symbols: ApiSymbol[] }[] {
  const headingOf = (symbol: ApiSymbol): string =>
    symbol.imports[0]?.path ?? `Supporting types of ${symbol.packageName}`;
  const keyOf = (symbol: ApiSymbol): string => {
    const rank = symbol.imports.length === 0 ? 2 : Number(!/^(@[^/]+\/)?[^/]+$/.test(headingOf(symbol)));
    return `${rank} ${headingOf(symbol)} ${Number(symbol.isType)} ${symbol.name}`;
  };
  const sorted = [...symbols].sort((a, b) => Number(keyOf(a) > keyOf(b)) - Number(keyOf(a) < keyOf(b)));
  return [...new Set(sorted.map(headingOf))].map((heading) => ({
    heading,
    symbols: sorted.filter((symbol) => headingOf(symbol) === heading),
  }));
}

function entry({ name, imports, code }: ApiSymbol): string[] {
  const routes = imports
    .slice(1)
    .map((other) => `${other.name === name ? "" : `as \`${other.name}\` `}from \`${other.path}\``);
  return [`### ${name}`, ...(routes.length > 0 ? [`Also ${routes.join(", ")}.`] : []), `\`\`\`ts\n${code}\n\`\`\``];
}

function nameList(symbols: ApiSymbol[]): string {
  return sections(symbols)
    .map(({ heading, symbols }) => {
      const label = symbols[0].imports.length > 0 ? `\`${heading}\`` : heading;
      return `- ${label}: ${symbols.map(({ name }) => `\`${name}\``).join(", ")}`;
    })
    .join("\n");
}

function capabilityTable(symbols: ApiSymbol[]): string[] {
  const rows = symbols.flatMap((symbol) =>
    symbol.capabilities.map(
      (capability) => `| ${capability.need.replaceAll("|", "\\|")} | ${use(symbol, capability)} |`,
    ),
  );
  return rows.length > 0 ? [["| I need to | Use |", "| --- | --- |", ...rows.sort()].join("\n")] : [];
}

function use({ name, imports, isType }: ApiSymbol, { member, contextPath }: Capability): string {
  if (contextPath) return `\`${contextPath}\`, of \`${name}\``;
  if (member) return `\`${member}\`, of \`${name}\``;
  if (imports.length === 0) return `\`${name}\``;
  return `\`import ${isType ? "type " : ""}{ ${name} } from "${imports[0].path}"\``;
}
