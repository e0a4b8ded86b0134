/**
 * Who is sent a table's rows: every client, the user whose id is the row's key, the clients near the row's position,
 * or none.
 */
export type Visibility = "all" | "owner" | "near" | "nobody";
