// The broad phase: a tree of bounds that stays balanced as leaves come and go. Its layout depends on its history, so
// nothing may depend on the order in which a search visits leaves.

import { type Bounds, boundsMeet, joinBounds, type Probe, probeEntry } from "./bounds.js";

/** A leaf, which has an item, or a branch, which has two children. */
export interface TreeNode<Item> {
  bounds: Bounds;
  height: number;
  parent: TreeNode<Item> | null;
  readonly children: TreeNode<Item>[];
  readonly item: Item | null;
}

/** Finds the items near a place or a line, in time proportional to the logarithm of their number. */
export class BoundsTree<Item> {
  private root: TreeNode<Item> | null = null;

  add(item: Item, bounds: Bounds): TreeNode<Item> {
    const leaf: TreeNode<Item> = { bounds, height: 0, parent: null, children: [], item };
    if (!this.root) {
      this.root = leaf;
      return leaf;
    }
    let sibling = this.root;
    while (sibling.height > 0) {
      const [left, right] = sibling.children;
      sibling = costOf(left, bounds) <= costOf(right, bounds) ? left : right;
    }
    const branch: TreeNode<Item> = { bounds, height: 1, parent: null, children: [sibling, leaf], item: null };
    this.replace(sibling, branch);
    sibling.parent = branch;
    leaf.parent = branch;
    this.repair(branch);
    return leaf;
  }

  remove(leaf: TreeNode<Item>): void {
    const branch = leaf.parent;
    if (!branch) {
      this.root = null;
      return;
    }
    this.replace(branch, branch.children[branch.children[0] === leaf ? 1 : 0]);
    this.repair(branch.parent);
  }

  /** Visits the items whose bounds meet these. */
  within(bounds: Bounds, visit: (item: Item) => void, node = this.root): void {
    if (!node || !boundsMeet(node.bounds, bounds)) return;
    if (node.item !== null) visit(node.item);
    else {
      this.within(bounds, visit, node.children[0]);
      this.within(bounds, visit, node.children[1]);
    }
  }

  /** Visits the items whose bounds a probe meets, the nearer first as a rule. */
  along(probe: Probe, visit: (item: Item) => void, node = this.root): void {
    if (!node || probeEntry(probe, node.bounds) === Infinity) return;
    if (node.item !== null) visit(node.item);
    else {
      const left = node.children[0].bounds;
      const right = node.children[1].bounds;
      let lead = 0;
      for (let i = 0; i < 3; i++) lead += (left[i] + left[i + 3] - right[i] - right[i + 3]) * probe.direction[i];
      this.along(probe, visit, node.children[lead > 0 ? 1 : 0]);
      this.along(probe, visit, node.children[lead > 0 ? 0 : 1]);
    }
  }

  private replace(old: TreeNode<Item>, node: TreeNode<Item>): void {
    node.parent = old.parent;
    if (old.parent) old.parent.children[old.parent.children.indexOf(old)] = node;
    else this.root = node;
  }

  /** Refits each branch up to the root. Where one child is much the taller, its taller child swaps with the other. */
  private repair(from: TreeNode<Item> | null): void {
    for (let node = from; node; node = node.parent) {
      const side = tallerOf(node);
      const tall = node.children[side];
      const short = node.children[1 - side];
      if (tall.height > short.height + 1) {
        const inner = tallerOf(tall);
        const raised = tall.children[inner];
        node.children[1 - side] = raised;
        raised.parent = node;
        tall.children[inner] = short;
        short.parent = tall;
        refit(tall);
      }
      refit(node);
    }
  }
}

function tallerOf<Item>({ children }: TreeNode<Item>): number {
  return children[1].height > children[0].height ? 1 : 0;
}

function refit<Item>(node: TreeNode<Item>): void {
  const [left, right] = node.children;
  node.bounds = joinBounds(left.bounds, right.bounds);
  node.height = Math.max(left.height, right.height) + 1;
}

/** How much a node's edges would grow, and a little for its distance, which decides between nodes that hold the bounds. */
function costOf<Item>({ bounds: own }: TreeNode<Item>, added: Bounds): number {
  let cost = 0;
  for (let i = 0; i < 3; i++) {
    cost += Math.max(0, own[i] - added[i]) + Math.max(0, added[i + 3] - own[i + 3]);
    cost += Math.abs(own[i] + own[i + 3] - added[i] - added[i + 3]) / 8;
  }
  return cost;
}
