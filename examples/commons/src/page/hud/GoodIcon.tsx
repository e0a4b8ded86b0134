import type { ReactNode } from "react";
import type { Good } from "../../rules/catalog.js";

const DRAWINGS: Readonly<Record<Good, ReactNode>> = {
  wood: (
    <>
      <path d="M6 14 14 6" stroke="#95633c" strokeWidth="9" strokeLinecap="round" />
      <circle cx="6" cy="14" r="3.2" fill="#ecc993" />
    </>
  ),
  stone: (
    <>
      <path d="M1 14 5 5l8-2 6 8-2 6H4z" fill="#8b8f98" />
      <path d="m5 5 8-2 2 7-8 2z" fill="#b9bcc2" />
    </>
  ),
  berries: (
    <>
      <path d="M9 9C8 4 11 1 16 2c0 4-3 6-7 7" fill="#4d9a4a" />
      <circle cx="6" cy="12" r="4.6" fill="#e8305a" />
      <circle cx="13.5" cy="14" r="4.6" fill="#c42350" />
    </>
  ),
  fish: (
    <>
      <path d="M1 10q6-9 13-2l5-4v12l-5-4q-7 7-13-2" fill="#3f9fcf" />
      <circle cx="5.5" cy="9.2" r="1.1" fill="#fff" />
    </>
  ),
  coins: <circle cx="10" cy="10" r="7.4" fill="#ffd550" stroke="#dd9e1c" strokeWidth="2.4" />,
};

export function GoodIcon({ good }: { readonly good: Good }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 20 20" role="img" aria-label={good}>
      {DRAWINGS[good]}
    </svg>
  );
}
