export { type CurrencyDefinition, defineCurrency, roundCurrency, type WalletRefusal } from "../gameplay/currency.js";
export { balanceOf, chargePlayer, grantPlayer } from "../host/runtime/playerWallet.js";
