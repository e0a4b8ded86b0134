// A small rig. Its legs have two bones of 0.5 m, its ankles rest 0.1 m up, and its arm holds a white square.

const NODES = [
  ["root", undefined, [0, 0, 0]],
  ["hips", "root", [0, 1, 0]],
  ["spine", "hips", [0, 0.2, 0]],
  ["head", "spine", [0, 0.4, 0]],
  ["arm", "spine", [0, 0, 0]],
  ...[
    ["l", 0.2],
    ["r", -0.2],
  ].flatMap(([side, x]) => [
    [`thigh.${side}`, "hips", [x, 0, 0]],
    [`shin.${side}`, `thigh.${side}`, [0, -0.5, 0]],
    [`foot.${side}`, `shin.${side}`, [0, -0.5, 0]],
  ]),
];
const indexOf = (name) => NODES.findIndex(([own]) => own === name);
const pitch = (angle) => [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)];

/** Legs whose feet go back by `stride` in one half of a cycle, and swing forward in the other. */
function gait(stride, lift) {
  return ["l", "r"].flatMap((side, half) => {
    const angles = Array.from({ length: 41 }, (_, key) => {
      const share = ((key + 20 * half) % 40) / 20;
      const z = stride * (share <= 1 ? 0.5 - share : share - 1.5);
      const down = 0.9 - (share <= 1 ? 0 : lift * Math.sin(Math.PI * (share - 1)));
      const [lean, bend] = [Math.atan2(z, down), Math.acos(Math.hypot(z, down))];
      return [-lean - bend, 2 * bend, lean - bend];
    });
    return ["thigh", "shin", "foot"].map((bone, i) => [`${bone}.${side}`, "rotation", angles.map((a) => pitch(a[i]))]);
  });
}

const slide = (bone, from, to) => [bone, "translation", [from, to]];
const held = (bone, at) => slide(bone, at, at);
const CLIPS = {
  Idle: [1, [...gait(0, 0), held("arm", [0, 0, 0]), held("hips", [0, 1, 0])]],
  Walking_Backwards: [1, gait(-0.5, 0.15)],
  // These two cover 1 and 3.2 m/s.
  Walking: [1, [...gait(0.5, 0.15), held("arm", [0, 0, 0.1])]],
  Running: [0.5, [...gait(0.8, 0.25), held("arm", [0, 0, 0.2])]],
  Wave: [1, [...gait(0, 0), held("arm", [1, 0, 0]), held("hips", [0, 2, 0])]],
  Shrug: [1, [slide("arm", [5, 5, 5], [5, 6, 5])]],
  Dodge: [0.5, [slide("root", [0, 0, 0], [0, 0.2, 2])]],
  Death: [0.5, [slide("hips", [0, 1, 0], [0, 0.2, 0])]],
};

/** The rig as a glTF file. */
export function rigFile() {
  const arrays = [];
  const accessors = [];
  const store = (type, rows, Type = Float32Array, more = {}) => {
    const bufferView = arrays.push(Type.from(rows.flat())) - 1;
    const componentType = Type === Float32Array ? 5126 : 5123;
    return accessors.push({ type, bufferView, componentType, count: rows.length, ...more }) - 1;
  };
  const corners = [0, 1, 3, 0, 3, 2].map((i) => [i & 1 ? 0.3 : -0.3, i & 2 ? 1.5 : 0.9, 0]);
  const each = (row) => corners.map(() => row);
  const attributes = {
    POSITION: store("VEC3", corners, Float32Array, { min: [-0.3, 0.9, 0], max: [0.3, 1.5, 0] }),
    NORMAL: store("VEC3", each([0, 0, 1])),
    JOINTS_0: store("VEC4", each([indexOf("arm"), 0, 0, 0]), Uint16Array),
    WEIGHTS_0: store("VEC4", each([1, 0, 0, 0])),
  };
  // Only the arm's is ever used.
  const inverses = NODES.map(() => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1.2, 0, 1]);
  const skin = { joints: [...NODES.keys()], inverseBindMatrices: store("MAT4", inverses) };
  const animations = Object.entries(CLIPS).map(([name, [seconds, tracks]]) => ({
    name,
    channels: tracks.map(([bone, path], sampler) => ({ sampler, target: { node: indexOf(bone), path } })),
    samplers: tracks.map(([, path, keys]) => {
      const times = keys.map((_, i) => (seconds * i) / (keys.length - 1));
      return { input: store("SCALAR", times), output: store(path === "rotation" ? "VEC4" : "VEC3", keys) };
    }),
  }));
  const bones = NODES.map(([name, , translation]) => {
    const children = [...NODES.keys()].filter((index) => NODES[index][1] === name);
    return { name, translation, children };
  });
  let byteOffset = 0;
  const bufferViews = arrays.map(({ byteLength }) => {
    byteOffset += byteLength;
    return { buffer: 0, byteOffset: byteOffset - byteLength, byteLength };
  });
  const bytes = Buffer.concat(arrays.map(({ buffer }) => Buffer.from(buffer)));
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, NODES.length] }],
    nodes: [...bones, { name: "flag", mesh: 0, skin: 0 }],
    skins: [skin],
    meshes: [{ primitives: [{ attributes, material: 0 }] }],
    materials: [{ doubleSided: true }],
    animations,
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString("base64")}` }],
    bufferViews,
    accessors,
  });
}
