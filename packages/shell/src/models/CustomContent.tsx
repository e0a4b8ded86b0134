import { context, type RootState, type RootStore, useStore, useThree } from "@react-three/fiber";
import { Component, memo, type ReactNode, Suspense, useMemo, useState, useSyncExternalStore } from "react";
import { ModelMesh } from "../render/ModelMesh.js";
import { PLACEHOLDER } from "../render/modelLookup.js";
import type { Content } from "./contentStore.js";
import { stageOf } from "./stageOf.js";

/** Mounts what `renderEntity` and `renderObject` gave. It renders only when some content comes, goes or is replaced. */
export function CustomContent(): ReactNode {
  const store = stageOf(useThree((state) => state.gl)).content;
  const contents = useSyncExternalStore(store.subscribe, store.list);
  return contents.map((content) => <Mounted key={content.holder.uuid} content={content} />);
}

const Mounted = memo(function Mounted({ content }: { readonly content: Content }): ReactNode {
  const { holder, node, fail } = content;
  const root = useStore();
  const [hasFailed, setFailed] = useState(false);
  const guard = useMemo(() => {
    const onError = (error: unknown): void => {
      fail(error);
      setFailed(true);
    };
    return { onError, store: guardFrames(root, onError) };
  }, [root, fail]);
  return (
    <primitive object={holder}>
      <Suspense>
        {hasFailed ? (
          <ModelMesh model={PLACEHOLDER} />
        ) : (
          <Boundary onError={guard.onError}>
            <context.Provider value={guard.store}>{node}</context.Provider>
          </Boundary>
        )}
      </Suspense>
    </primitive>
  );
});

class Boundary extends Component<{ children: ReactNode; onError(error: unknown): void }, { hasFailed: boolean }> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override componentDidCatch(error: unknown): void {
    this.props.onError(error);
  }

  override render(): ReactNode {
    return this.state.hasFailed ? null : this.props.children;
  }
}

/** The same store, but what its `useFrame` callbacks throw goes to `onError`. No boundary sees that, and it would end every frame. */
function guardFrames(root: RootStore, onError: (error: unknown) => void): RootStore {
  const subscribe: RootState["internal"]["subscribe"] = (callback, priority) => {
    const current: typeof callback.current = (...frame) => {
      try {
        callback.current(...frame);
      } catch (error) {
        onError(error);
      }
    };
    return root.getState().internal.subscribe({ current }, priority, root);
  };
  const getState = (): RootState => ({ ...root.getState(), internal: { ...root.getState().internal, subscribe } });
  return Object.assign(root.bind(null), root, { getState });
}
