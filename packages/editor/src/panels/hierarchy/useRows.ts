import { useEffect, useMemo, useReducer } from "react";
import { useEditor } from "../../useEditor.js";
import { type ListedRow, listRows, matcher, wordsOf } from "./listRows.js";

/** The hierarchy's rows. They are listed again only when one comes or goes, so never during a drag. */
export function useRows(open: ReadonlySet<string>, query: string): { rows: ListedRow[]; indexOf: Map<string, number> } {
  const { session } = useEditor();
  const [version, refresh] = useReducer((count: number) => count + 1, 0);
  const listed = useMemo(() => {
    const rows = listRows(session, open, query);
    return { version, rows, indexOf: new Map(rows.map(({ id }, index) => [id, index])) };
  }, [session, open, query, version]);
  useEffect(() => {
    const matches = matcher(query);
    const isMislisted = (id: string): boolean => matches(wordsOf(session.get(id))) !== listed.indexOf.has(id);
    return session.subscribe(({ structure, ids }) => {
      if (structure || (query.trim() !== "" && ids.some(isMislisted))) refresh();
    });
  }, [session, query, listed]);
  return listed;
}
