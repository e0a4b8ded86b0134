import { type EditorDocument, parseEditorDocument } from "@jgengine/core/scene";

/** Unsaved work, and the document that it started from. */
export interface Draft {
  readonly base: EditorDocument;
  readonly mine: EditorDocument;
}

/** Names a draft, as one port may serve one project after another. */
interface DraftName {
  readonly gameId: string;
  readonly path: string;
}

/** Where unsaved work waits for the next page. */
export interface Drafts {
  read(name: DraftName): Draft | undefined;
  write(name: DraftName, draft: Draft | undefined): void;
}

const keyOf = ({ gameId, path }: DraftName): string => `jgengine:draft:${gameId}:${path}`;

/** Drafts in some web storage. If that is off or full there are none, and only the warning on leaving guards the work. */
export function draftsIn(storage: () => Pick<Storage, "getItem" | "setItem" | "removeItem">): Drafts {
  return {
    read(name) {
      try {
        const kept: Draft = JSON.parse(storage().getItem(keyOf(name)) ?? "{}");
        const [base, mine] = [kept.base, kept.mine].map((side) => parseEditorDocument(side));
        return base.ok && mine.ok ? { base: base.document, mine: mine.document } : undefined;
      } catch {
        return undefined;
      }
    },
    write(name, draft) {
      try {
        storage().removeItem(keyOf(name));
        if (draft) storage().setItem(keyOf(name), JSON.stringify(draft));
      } catch {
        // The page is going, so there is nobody to tell.
      }
    },
  };
}
