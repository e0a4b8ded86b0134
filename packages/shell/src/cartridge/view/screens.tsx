import { Modal } from "@jgengine/react";
import type { ReactNode } from "react";
import type { CartridgeScreenProps } from "../configTypes.js";
import type { PropsOf } from "./hudParts.js";

export function Draft({ title, offers, onChoose }: PropsOf<"Draft">): ReactNode {
  const keys = Object.fromEntries(offers.map(({ id }, i) => [`Digit${i + 1}`, () => onChoose(id)]));
  return (
    <Modal title={title} keys={keys} className="jg-cart-screen">
      <div className="jg-cart-cards">
        {offers.map(({ id, icon, label, description, stacks, maxStacks }, i) => (
          <button key={i} type="button" className="jg-button" onClick={() => onChoose(id)}>
            <i aria-hidden="true">{icon ?? "✦"}</i>
            <b>{label}</b>
            <span>{description}</span>
            <small>
              {i < 9 && <kbd>{i + 1}</kbd>}{" "}
              {stacks === 0 ? "New" : `Rank ${stacks + 1}${maxStacks ? ` of ${maxStacks}` : ""}`}
            </small>
          </button>
        ))}
      </div>
    </Modal>
  );
}

export function StartScreen({ buttonLabel = "Start", ...rest }: CartridgeScreenProps): ReactNode {
  return <ResultScreen buttonLabel={buttonLabel} {...rest} />;
}

export function ResultScreen({
  title,
  subtitle,
  lines,
  buttonLabel = "Play again",
  onPress,
}: CartridgeScreenProps): ReactNode {
  return (
    <Modal title={title} keys={onPress && { Enter: onPress, Space: onPress }} className="jg-cart-screen">
      {subtitle && <p>{subtitle}</p>}
      {lines.map(({ label, value, accent }) => (
        <div key={label} className="jg-cart-figure" data-accent={accent ? "" : undefined}>
          <span>{label}</span> <b>{value}</b>
        </div>
      ))}
      {onPress && (
        <button type="button" className="jg-button jg-primary" onClick={onPress}>
          {buttonLabel}
        </button>
      )}
    </Modal>
  );
}
