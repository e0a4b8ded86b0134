import { useCallback, useState } from "react";

/**
 * Gives a function that throws its error from the next render. A frame callback's fault then reaches an error boundary
 * and is shown once, where it would otherwise repeat in every frame behind a frozen picture.
 */
export function useRethrow(): (error: unknown) => void {
  const [failure, setFailure] = useState<{ error: unknown }>();
  if (failure) throw failure.error;
  return useCallback((error) => setFailure({ error }), []);
}
