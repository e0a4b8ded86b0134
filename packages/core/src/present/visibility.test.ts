import { expect, test } from "bun:test";
import { DEFAULT_VISIBILITY_SETTINGS, resolveVisibility, visibilityOf } from "./visibility.js";

test("a kind's settings go over the game's, and the tier caps all but what is always visible", () => {
  const entities = { bird: { maxDistance: 500, margin: 2 }, tower: { alwaysVisible: true } };
  const config = resolveVisibility({ maxDistance: 80, minDistance: 1, entities });
  expect(visibilityOf(resolveVisibility(), "entities", "constructor")).toEqual(DEFAULT_VISIBILITY_SETTINGS);
  expect(visibilityOf(config, "objects", "bird", 300).maxDistance).toBe(80);
  expect(visibilityOf(config, "entities", "bird", 300)).toEqual({
    culling: true,
    margin: 2,
    minDistance: 1,
    maxDistance: 300,
  });
  expect(visibilityOf(config, "entities", "tower", 300)).toMatchObject({ minDistance: 0, maxDistance: Infinity });
});

test.each([
  [{ maxDistnce: 5 }, 'The nearest is "maxDistance"'],
  [{ maxDistance: Number.NaN }, "visibility.maxDistance"],
  [{ minDistance: 9, objects: { rock: { maxDistance: 5 } } }, "visibility.objects.rock.maxDistance"],
  [{ entities: { sun: { alwaysVisible: true, maxDistance: 5 } } }, "visibility.entities.sun is alwaysVisible"],
  [{ entities: { sun: { culling: "no" } } }, "visibility.entities.sun.culling"],
])("%j is refused", (config, message) => expect(() => resolveVisibility(config)).toThrow(message));
