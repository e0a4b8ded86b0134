import { isPlainObject } from "../../codec/plainValue.js";

/** The version of the ownership manifests that this release reads. */
export const SCENE_OWNERSHIP_MANIFEST_VERSION = 1;

/** An item of the scene document, which the editor changes and saves. */
export interface AuthoredProvenance {
  readonly kind: "authored";
  /** The item's id. */
  readonly documentId: string;
}

/** Something made from an item of the document, such as a post of a fence. To change it, change that item. */
export interface GeneratedProvenance {
  readonly kind: "generated";
  /** The id of the item that it was made from. */
  readonly sourceDocumentId: string;
  readonly instanceId: string;
}

/** Something that code places, and that the document knows nothing of. */
export interface RuntimeProvenance {
  readonly kind: "runtime";
  /** Names that code, such as "town". */
  readonly providerId: string;
  readonly instanceId: string;
}

/** Something that comes and goes in play, such as an arrow. */
export interface TransientProvenance {
  readonly kind: "transient";
  readonly providerId: string;
  readonly instanceId: string;
}

/** Where something that the editor can see came from. */
export type SceneProvenance = AuthoredProvenance | GeneratedProvenance | RuntimeProvenance | TransientProvenance;

/** The four origins. */
export type SceneProvenanceKind = SceneProvenance["kind"];

/** What a provider can do for one of its objects. */
export interface ProviderCapabilities {
  /** It can turn a runtime object into items of the document. Defaults to false. */
  readonly bake?: boolean;
}

/** What a provider says of one object. */
export interface SceneOwnershipDeclaration {
  readonly provenance: SceneProvenance;
  readonly capabilities?: ProviderCapabilities;
  /** Why a runtime or transient object stays out of the document. */
  readonly reason?: string;
}

/** The declarations of a world, as plain data to keep beside its scene. */
export interface SceneOwnershipManifest {
  readonly version: typeof SCENE_OWNERSHIP_MANIFEST_VERSION;
  readonly declarations: readonly SceneOwnershipDeclaration[];
}

/** Whether a tool shows an object as part of the scene, offers to bake it into that, or leaves it out. */
export type OwnershipDecision = "expose" | "bake" | "reject";

/** What a tool may do with an object. */
export interface OwnershipVerdict {
  readonly decision: OwnershipDecision;
  /** Whether edits apply to the object itself. */
  readonly editable: boolean;
  /** The item of the document that edits belong on, if there is one. */
  readonly editTarget?: string;
  /** What is wrong, if it is left out without a reason. */
  readonly violation?: string;
}

/** An object whose declaration has a violation. */
export interface OwnershipDiagnostic {
  readonly key: string;
  readonly provenance: SceneProvenance;
  readonly message: string;
}

const ID_FIELDS = new Map<unknown, readonly string[]>([
  ["authored", ["documentId"]],
  ["generated", ["sourceDocumentId", "instanceId"]],
  ["runtime", ["providerId", "instanceId"]],
  ["transient", ["providerId", "instanceId"]],
]);

/** A provenance's ids, or null if it is none. */
function idsOf(provenance: unknown): string[] | null {
  if (!isPlainObject(provenance)) return null;
  const ids = ID_FIELDS.get(provenance.kind)?.map((field) => provenance[field]);
  return ids?.every((id): id is string => typeof id === "string" && id !== "") ? ids : null;
}

/** A text that is the same for the same provenance and for no other, such as `runtime:town/building-3`. */
export function ownershipKey(provenance: SceneProvenance): string {
  const ids = idsOf(provenance);
  if (!ids) {
    const forms = [...ID_FIELDS].map(([kind, fields]) => `{ kind: "${kind}", ${fields.join(", ")} }`).join(", ");
    throw new TypeError(`${JSON.stringify(provenance)} is no provenance. One is any of ${forms}.`);
  }
  const [first, second] = ids;
  return `${provenance.kind}:${second ? `${first.replace(/[%/]/g, encodeURIComponent)}/${second}` : first}`;
}

/** Decides what a tool may do with an object. One outside the document must be bakeable, or give a reason. */
export function classifyOwnership({ provenance, capabilities, reason }: SceneOwnershipDeclaration): OwnershipVerdict {
  const key = ownershipKey(provenance);
  if (provenance.kind === "authored") return { decision: "expose", editable: true, editTarget: provenance.documentId };
  if (provenance.kind === "generated")
    return { decision: "expose", editable: false, editTarget: provenance.sourceDocumentId };
  const isRuntime = provenance.kind === "runtime";
  if (isRuntime && capabilities?.bake) return { decision: "bake", editable: false };
  if (reason?.trim()) return { decision: "reject", editable: false };
  const cure = isRuntime ? "Author it, let its provider bake it, or give a reason." : "Give a reason.";
  return { decision: "reject", editable: false, violation: `${key} is not in the scene document. ${cure}` };
}

/** Gives the violations among some declarations, under their keys and in their order. */
export function collectOwnershipDiagnostics(
  entries: Iterable<readonly [string, SceneOwnershipDeclaration]>,
): OwnershipDiagnostic[] {
  return [...entries].flatMap(([key, declaration]) => {
    const { violation } = classifyOwnership(declaration);
    return violation ? [{ key, provenance: declaration.provenance, message: violation }] : [];
  });
}

/** Whether parsed JSON has the form of a manifest. `auditManifest` judges what it says. */
export function isSceneOwnershipManifest(value: unknown): value is SceneOwnershipManifest {
  if (!isPlainObject(value) || value.version !== SCENE_OWNERSHIP_MANIFEST_VERSION) return false;
  return Array.isArray(value.declarations) && value.declarations.every(isDeclaration);
}

function isDeclaration(value: unknown): boolean {
  if (!isPlainObject(value)) return false;
  const { provenance, capabilities = {}, reason = "" } = value;
  if (!isPlainObject(capabilities) || typeof (capabilities.bake ?? false) !== "boolean") return false;
  return idsOf(provenance) !== null && typeof reason === "string";
}

/**
 * Gives the violations of a manifest, each under its `ownershipKey`. None means that everything is accounted for.
 * @capability Check that what a game places is authored, or has a reason not to be
 */
export function auditManifest(manifest: SceneOwnershipManifest): OwnershipDiagnostic[] {
  if (manifest?.version !== SCENE_OWNERSHIP_MANIFEST_VERSION || !Array.isArray(manifest.declarations)) {
    throw new TypeError(`auditManifest takes { version: ${SCENE_OWNERSHIP_MANIFEST_VERSION}, declarations: [] }.`);
  }
  return collectOwnershipDiagnostics(manifest.declarations.map((one) => [ownershipKey(one.provenance), one]));
}
