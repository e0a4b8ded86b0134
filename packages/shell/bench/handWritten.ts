import {
  BoxGeometry,
  DirectionalLight,
  DynamicDrawUsage,
  HemisphereLight,
  InstancedMesh,
  Mesh,
  MeshLambertMaterial,
  Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  WebGLRenderer,
} from "three";
import { COLORS, COUNT, DISTANCE, poses, type Side } from "./crowd.js";

/** Five instanced meshes, filled in each frame as three's own examples do. It has no state, interpolation or culling. */
export function handWritten(): Side {
  const renderer = new WebGLRenderer();
  renderer.setSize(320, 240);
  renderer.shadowMap.enabled = true;
  const camera = new PerspectiveCamera(50, 4 / 3, 1, 1000);
  camera.position.set(0, DISTANCE, -20);
  camera.lookAt(0, 0, 0);
  const sun = Object.assign(new DirectionalLight(), { castShadow: true });
  const ground = new Mesh(new PlaneGeometry(200, 200).rotateX(-Math.PI / 2), new MeshLambertMaterial());
  ground.receiveShadow = true;
  const meshes = COLORS.map((color) => {
    const mesh = new InstancedMesh(
      new BoxGeometry(0.5, 1, 0.5),
      new MeshLambertMaterial({ color }),
      COUNT / COLORS.length,
    );
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    return Object.assign(mesh, { castShadow: true, receiveShadow: true, frustumCulled: false });
  });
  const scene = new Scene().add(sun, new HemisphereLight(), ground, ...meshes);
  const dummy = new Object3D();
  return {
    renderer,
    framesPerMove: 1,
    frame() {
      for (let i = 0; i < COUNT; i++) {
        dummy.position.fromArray(poses, 4 * i);
        dummy.rotation.y = poses[4 * i + 3];
        dummy.updateMatrix();
        meshes[i % meshes.length].setMatrixAt(Math.floor(i / meshes.length), dummy.matrix);
      }
      for (const mesh of meshes) mesh.instanceMatrix.needsUpdate = true;
      renderer.render(scene, camera);
    },
    matrices: () => meshes.map((mesh) => mesh.instanceMatrix.array),
  };
}
