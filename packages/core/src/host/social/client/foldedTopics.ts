import type { ErrorReporter } from "../../../base/errors.js";
import { notifyAll } from "../../client/notifyAll.js";
import type { TopicBoard } from "../../client/topicBoard.js";
import { type Topic, topicKey } from "../../protocol/topic.js";

/** Gives a topic's state after an update, which is null when the membership ends. Undefined means that it has none. */
export type Fold<State, Update> = (state: State | undefined, update: Update | null) => State | undefined;

interface Folded<State> {
  state?: State;
  readonly listeners: Set<(state: State) => void>;
  stop?(): void;
}

/** Topics of one kind whose updates build on each other. However many listen to one, it is followed and folded once. */
export class FoldedTopics<State, Update> {
  private readonly topics = new Map<string, Folded<State>>();

  constructor(
    private readonly board: TopicBoard,
    private readonly onError: ErrorReporter,
    private readonly fold: Fold<State, Update>,
  ) {}

  /** If the topic has a state already, `onChange` gets it at once. Gives a function that unsubscribes. */
  subscribe(topic: Topic, onChange: (state: State) => void): () => void {
    const key = topicKey(topic);
    const folded: Folded<State> = this.topics.get(key) ?? { listeners: new Set() };
    folded.stop ??= this.board.subscribe<Update>(topic, (update) => {
      folded.state = this.fold(folded.state, update);
      if (folded.state !== undefined) notifyAll(folded.listeners, folded.state, this.onError);
    });
    this.topics.set(key, folded);
    const own = (state: State): void => onChange(state);
    folded.listeners.add(own);
    if (folded.state !== undefined) notifyAll([own], folded.state, this.onError);
    return () => {
      if (!folded.listeners.delete(own) || folded.listeners.size > 0) return;
      this.topics.delete(key);
      folded.stop?.();
    };
  }
}
