// Deleting worlds and past members. Locks are taken in the order of the writes.

/** The statements that lead to version 3 of the schema. Once released, they never change. */
export const DELETION_MIGRATION = `
CREATE INDEX ON jgengine_members (world) WHERE NOT is_present;

ALTER TABLE jgengine_feeds ADD world uuid; -- null in an entry from before this version
CREATE INDEX ON jgengine_feeds (world);

-- The function without _world stays, for hosts of the version before that are still running.
CREATE FUNCTION jgengine_append(_feed uuid, _data bytea, _limit bigint, _world uuid) RETURNS SETOF jgengine_feeds
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
  added bigint;
BEGIN
  PERFORM jgengine_durably();
  PERFORM pg_advisory_xact_lock(hashtext('jgengine_feeds'), hashtext(_feed::text));
  SELECT coalesce(max(entry), 0) + 1 INTO added FROM jgengine_feeds WHERE feed = _feed;
  INSERT INTO jgengine_feeds VALUES (_feed, added, _data, _world);
  DELETE FROM jgengine_feeds WHERE feed = _feed AND entry <= added - _limit;
  RETURN QUERY SELECT * FROM jgengine_feeds WHERE feed = _feed;
END $$;

-- Deletes a world of either kind. A lease outlasts it, and its row goes when that is released.
CREATE FUNCTION jgengine_delete(
  _world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint, OUT refusal text
) LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('jgengine_rows'), hashtext(_world::text));
  PERFORM jgengine_fence(_world, _name, _writer, _turn, _lease, _epoch);
  DELETE FROM jgengine_rows WHERE world = _world;
  DELETE FROM jgengine_journal WHERE world = _world;
  DELETE FROM jgengine_servers WHERE world = _world;
  DELETE FROM jgengine_plans WHERE world = _world;
  DELETE FROM jgengine_members WHERE world = _world AND is_present;
  DELETE FROM jgengine_members WHERE world = _world AND NOT is_present;
  DELETE FROM jgengine_chunks WHERE world = _world;
  DELETE FROM jgengine_feeds WHERE world = _world;
  UPDATE jgengine_worlds SET revision = NULL, entries = 0, journal_bytes = 0, checksum = 0 WHERE world = _world;
  DELETE FROM jgengine_worlds WHERE world = _world AND _epoch IS NULL;
EXCEPTION WHEN SQLSTATE 'JG002' THEN
  refusal := SQLERRM;
END $$;
`;
