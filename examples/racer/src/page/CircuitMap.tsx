import { distanceBetween, type SceneEntity } from "@jgengine/core";
import { type MapMarker, Minimap } from "@jgengine/react";
import type { ReactNode } from "react";
import { route } from "../rules/circuit.js";
import { markAt, nearestMark } from "../rules/racingLine.js";

const [xs, zs] = [0, 2].map((axis) => route.path.map((point) => point[axis]));
const middleOf = (values: number[]): number => (Math.min(...values) + Math.max(...values)) / 2;
const CENTER = [middleOf(xs), 0, middleOf(zs)] as const;
const RADIUS = 20 + Math.max(...route.path.map((point) => distanceBetween(point, CENTER)));

function ground(x: number, z: number, y: number): string {
  if (distanceBetween([x, y, z], route.start.position) < 10) return "#ffc629";
  return distanceBetween([x, y, z], markAt(nearestMark([x, y, z])).position) < 9 ? "#c4cad4" : "#0000";
}

const marker = ({ meta }: SceneEntity): MapMarker => ({ color: (meta as { color: string }).color, size: 7 });

/** The whole lap, with each car in its colour. */
export function CircuitMap(): ReactNode {
  return <Minimap center={CENTER} radius={RADIUS} ground={ground} entity={marker} />;
}
