import { messageOf } from "@jgengine/core/internal";
import { Component, type ReactNode } from "react";
import { Notice } from "./Notice.js";

interface Props {
  readonly children: ReactNode;
  readonly onRetry: () => void;
}

/** Shows what stopped the scene or the interface, such as a browser without WebGL, in place of a blank page. */
export class FailureBoundary extends Component<Props, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return (
      <Notice title="The game could not be shown" text={this.state.message}>
        <button type="button" onClick={this.props.onRetry}>
          Try again
        </button>
      </Notice>
    );
  }
}
