import type { SaveEndpointResponse } from "@jgengine/core/devtools/saveEndpoint";

/** Ends a request to the editor's endpoint with a status and a reason. */
export class EditorRefusal extends Error {
  readonly status: number;
  readonly answer: SaveEndpointResponse;

  constructor(status: number, reason: string, detail: string, more: Partial<SaveEndpointResponse> = {}) {
    super(detail);
    this.status = status;
    this.answer = { ok: false, reason, detail, ...more };
  }
}
