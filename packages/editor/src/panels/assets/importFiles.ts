import { importAssetFile } from "@jgengine/core/devtools/saveEndpoint";
import { messageOf } from "@jgengine/core/internal";

/** A file, with its path inside the folder that was dropped. */
export interface NamedFile {
  readonly name: string;
  readonly file: Blob;
}

/** A file that cannot be used, and why. */
export interface FileProblem {
  readonly file: string;
  readonly message: string;
}

/** Copies files into the project, one by one. It gives those that were refused, which hold up none of the others. */
export async function importFiles(files: readonly NamedFile[], url?: string): Promise<FileProblem[]> {
  const problems: FileProblem[] = [];
  // A model may name the others, as its textures or buffers.
  const isModel = ({ name }: NamedFile): number => Number(/\.(gltf|glb)$/i.test(name));
  for (const { name, file } of [...files].sort((a, b) => isModel(a) - isModel(b))) {
    try {
      const answer = await importAssetFile(name, new Uint8Array(await file.arrayBuffer()), url);
      if (!answer.ok) problems.push({ file: name, message: answer.detail ?? String(answer.reason) });
    } catch (error) {
      problems.push({ file: name, message: `It cannot be read: ${messageOf(error)}` });
    }
  }
  return problems;
}

/** The files of a drop, with all that is inside its folders. Call it during the event. */
export async function droppedFiles({ items }: DataTransfer): Promise<NamedFile[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesUnder(entry);
    const file = item.getAsFile();
    return file ? [{ name: file.name, file }] : [];
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
}
