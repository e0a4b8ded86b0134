import { expect, test } from "bun:test";

test.each(["server", "territory", "gameClients"])("%s imports no React", async (name) => {
  const built = await Bun.build({ entrypoints: [`${import.meta.dir}/${name}.ts`], packages: "external" });
  const imports = new Bun.Transpiler().scanImports(await built.outputs[0].text()).map(({ path }) => path);
  expect(imports).toContain("@jgengine/core/internal");
  expect(imports.filter((path) => path.includes("react"))).toEqual([]);
});

test("the root imports without a DOM", async () => {
  expect(globalThis.document).toBeUndefined();
  expect((await import("./index.js")).createConvexBackend).toBeFunction();
});
