export { defineStore, type StoreHandle } from "../state/defineStore.js";
