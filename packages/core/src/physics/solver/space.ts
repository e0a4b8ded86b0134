import { type Vec3, ZERO } from "../../math/vec3.js";
import type { BodyHandle, JointHandle } from "../backendTypes.js";
import { type Bounds, boundsHold, boundsMeet, growBounds } from "../geometry/bounds.js";
import { BoundsTree } from "../geometry/boundsTree.js";
import { type Body, canMeet, type Joint } from "./body.js";
import { TouchBook } from "./touchBook.js";

/** Bodies that are nearer than this have a contact, and wake each other. */
export const MARGIN = 0.02;
/** The room that a moving body has before its place in the tree changes. */
const SLACK = 0.1;

/** The bodies and joints of one solver. A step visits `awake` and what is near those, and never `bodies`. */
export class Space {
  gravity: Vec3 = ZERO;
  readonly bodies = new Map<BodyHandle, Body>();
  readonly joints = new Map<JointHandle, Joint>();
  readonly tree = new BoundsTree<Body>();
  readonly awake = new Set<Body>();
  /** The bodies that were added or moved by hand since the last step, which sensors have yet to notice. */
  readonly placed = new Set<Body>();
  readonly touches = new TouchBook();
  sensors = 0;

  add(body: Body): void {
    this.bodies.set(body.handle, body);
    this.index(body);
    this.placed.add(body);
    if (!body.sleeping) this.wake(body);
    if (body.desc.sensor) this.sensors++;
  }

  remove(body: Body): void {
    this.wakeAround(body);
    if (body.leaf) this.tree.remove(body.leaf);
    body.leaf = null;
    this.bodies.delete(body.handle);
    this.awake.delete(body);
    this.placed.delete(body);
    this.touches.forget(body);
    if (body.desc.sensor) this.sensors--;
  }

  /** Makes sure that the tree finds a body anywhere in some bounds. */
  index(body: Body, bounds: Bounds = body.bounds): void {
    if (body.leaf && boundsHold(body.leaf.bounds, bounds)) return;
    if (body.leaf) this.tree.remove(body.leaf);
    body.leaf = this.tree.add(body, body.desc.kind === "static" ? bounds : growBounds(bounds, SLACK));
  }

  wake(body: Body): void {
    body.sleeping = false;
    if (body.desc.kind !== "static") this.awake.add(body);
  }

  sleep(body: Body): void {
    body.sleeping = true;
    body.velocity = ZERO;
    body.spin = ZERO;
    this.awake.delete(body);
  }

  /** Wakes what may rest on a body or hang from it. */
  wakeAround(body: Body): void {
    for (const { a, b } of body.joints) if ((a === body ? b : a).isDynamic) this.wake(a === body ? b : a);
    if (body.desc.sensor) return;
    const around = growBounds(body.bounds, MARGIN);
    this.tree.within(around, (other) => {
      if (other.isDynamic && boundsMeet(around, other.bounds) && canMeet(body, other)) this.wake(other);
    });
  }
}
