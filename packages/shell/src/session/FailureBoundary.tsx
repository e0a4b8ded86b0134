import { messageOf } from "@jgengine/core/internal";
import { Component, type ReactNode } from "react";

interface Props {
  readonly children: ReactNode;
  /** `remount` tries the children again. */
  readonly renderFailure: (message: string, remount: () => void) => ReactNode;
}

/** Shows what stopped the scene or the interface, such as a browser without WebGL, in place of a blank page. */
export class FailureBoundary extends Component<Props, { message?: string }> {
  override state: { message?: string } = {};

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.message === undefined) return this.props.children;
    return this.props.renderFailure(this.state.message, () => this.setState({ message: undefined }));
  }
}
