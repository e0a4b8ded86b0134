export { default } from "../config/vite.ts";
