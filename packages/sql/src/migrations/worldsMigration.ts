// A world is a row of jgengine_worlds, its compacted rows, and the journal entries that follow them. Each change to it
// is one call of a function below: one round trip and one transaction, which leaves nothing behind in the session.
//
// Locks are taken in one order: the advisory lock that guards a world's compacted rows, then its row in jgengine_worlds.

const TABLES = `
CREATE SEQUENCE jgengine_epochs;

CREATE TABLE jgengine_worlds (
  world         uuid PRIMARY KEY,
  name          text NOT NULL,
  revision      bigint,                    -- null until the first save
  entries       bigint NOT NULL DEFAULT 0, -- the number of the last journal entry
  journal_bytes bigint NOT NULL DEFAULT 0,
  checksum      bigint NOT NULL DEFAULT 0, -- the sum of jgengine_checksum over the world's rows and entries
  epoch         bigint NOT NULL DEFAULT nextval('jgengine_epochs'),
  lease_until   timestamptz,
  owner_url     text,
  writer        uuid,                      -- the store that made the last change,
  turn          bigint NOT NULL DEFAULT 0  -- and which of its calls that was
);

CREATE TABLE jgengine_rows (
  hash  bytea PRIMARY KEY, -- of world and id, because an id may be too long for an index
  world uuid NOT NULL,
  chunk text NOT NULL,
  id    bytea NOT NULL,
  data  bytea NOT NULL
);
CREATE INDEX ON jgengine_rows (world, chunk);

CREATE TABLE jgengine_journal (
  world  uuid,
  entry  bigint,
  bytes  bigint NOT NULL,
  chunks text[] NOT NULL,
  ids    bytea[] NOT NULL,
  data   bytea[] NOT NULL, -- a null deletes the row
  PRIMARY KEY (world, entry)
);
-- Entries are short-lived, and compressing them would delay every acknowledgement.
ALTER TABLE jgengine_journal
  ALTER chunks SET STORAGE EXTERNAL, ALTER ids SET STORAGE EXTERNAL, ALTER data SET STORAGE EXTERNAL;
`;

const HELPERS = `
CREATE FUNCTION jgengine_checksum(bytes bytea) RETURNS integer LANGUAGE sql STABLE AS $$
  SELECT ('x' || encode(substr(sha256(bytes), 1, 4), 'hex'))::bit(32)::integer
$$;

CREATE FUNCTION jgengine_checksum(r jgengine_rows) RETURNS integer LANGUAGE sql STABLE AS $$
  SELECT jgengine_checksum(r.hash || textsend(r.chunk) || r.id || r.data)
$$;

CREATE FUNCTION jgengine_checksum(j jgengine_journal) RETURNS integer LANGUAGE sql STABLE AS $$
  SELECT jgengine_checksum(int8send(j.entry) || array_send(j.chunks) || array_send(j.ids) || array_send(j.data))
$$;

-- Locks a world's row, which it first creates if given a name, and makes this transaction wait for the disk.
CREATE FUNCTION jgengine_lock(_world uuid, _name text) RETURNS jgengine_worlds LANGUAGE plpgsql AS $$
DECLARE
  w jgengine_worlds;
BEGIN
  IF current_setting('synchronous_commit') = 'off' THEN PERFORM set_config('synchronous_commit', 'on', true); END IF;
  LOOP
    SELECT * INTO w FROM jgengine_worlds WHERE world = _world FOR UPDATE;
    IF FOUND OR _name IS NULL THEN RETURN w; END IF;
    INSERT INTO jgengine_worlds (world, name) VALUES (_world, _name) ON CONFLICT DO NOTHING;
  END LOOP;
END $$;
`;

const LEASES = `
-- Gives the epoch of the lease, or else the URL of its holder.
CREATE FUNCTION jgengine_claim(
  _world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _url text, OUT granted bigint, OUT held_at text
) LANGUAGE plpgsql AS $$
DECLARE
  w jgengine_worlds;
BEGIN
  -- Most refusals take no lock, so that they cannot get in the way of the owner's renewals.
  SELECT owner_url INTO held_at FROM jgengine_worlds
    WHERE world = _world AND lease_until > clock_timestamp() AND writer <> _writer;
  IF FOUND THEN RETURN; END IF;

  w := jgengine_lock(_world, _name);
  IF w.writer = _writer AND w.turn >= _turn THEN RETURN; END IF;
  IF w.writer <> _writer AND w.lease_until > clock_timestamp() THEN
    held_at := w.owner_url;
    RETURN;
  END IF;
  granted := CASE WHEN w.writer = _writer THEN w.epoch ELSE nextval('jgengine_epochs') END;
  UPDATE jgengine_worlds
    SET epoch = granted, lease_until = clock_timestamp() + _lease, owner_url = _url, writer = _writer, turn = _turn
    WHERE world = _world;
END $$;

CREATE FUNCTION jgengine_release(_world uuid, _writer uuid, _turn bigint) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  UPDATE jgengine_worlds SET epoch = DEFAULT, lease_until = NULL, owner_url = NULL, turn = _turn
    WHERE world = _world AND writer = _writer AND turn < _turn;
  IF FOUND THEN DELETE FROM jgengine_worlds WHERE world = _world AND revision IS NULL; END IF;
END $$;
`;

const WRITES = `
-- Appends a journal entry, which replaces the whole world if there is no _base. _epoch is null without a lease.
CREATE FUNCTION jgengine_write(
  _world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint,
  _base bigint, _revision bigint, _chunks text[], _ids bytea[], _data bytea[],
  OUT refusal text, OUT stored_revision bigint, OUT stored_epoch bigint, OUT backlog bigint
) LANGUAGE plpgsql AS $$
DECLARE
  w jgengine_worlds;
  j jgengine_journal;
BEGIN
  IF _base IS NULL THEN PERFORM pg_advisory_xact_lock(hashtext('jgengine_rows'), hashtext(_world::text)); END IF;
  w := jgengine_lock(_world, CASE WHEN _base IS NULL AND _epoch IS NULL THEN _name END);
  stored_revision := w.revision;
  refusal := CASE
    -- A database that was restored from a backup hands out epochs a second time, so the writer must match too.
    WHEN _epoch IS NOT NULL AND (_epoch, _writer) IS DISTINCT FROM (w.epoch, w.writer) THEN 'lost'
    WHEN _epoch IS NULL AND w.lease_until > clock_timestamp() THEN 'owned'
    WHEN w.writer = _writer AND w.turn >= _turn THEN 'overtaken'
    WHEN _base IS NOT NULL AND _base IS DISTINCT FROM w.revision THEN 'wrong-base'
    WHEN _revision < w.revision THEN 'lower-revision'
  END;
  IF refusal IS NOT NULL THEN RETURN; END IF;

  IF _base IS NULL THEN
    DELETE FROM jgengine_rows WHERE world = _world;
    DELETE FROM jgengine_journal WHERE world = _world;
    w.checksum := 0;
    w.journal_bytes := 0;
  END IF;
  IF _epoch IS NULL AND (w.writer <> _writer OR w.lease_until IS NOT NULL) THEN
    w.epoch := nextval('jgengine_epochs');
  END IF;
  j := (_world, w.entries + 1, pg_column_size(_chunks) + pg_column_size(_ids) + pg_column_size(_data), _chunks, _ids, _data);
  INSERT INTO jgengine_journal VALUES (j.*);
  UPDATE jgengine_worlds
    SET revision = _revision, entries = j.entry, journal_bytes = w.journal_bytes + j.bytes,
      checksum = w.checksum + jgengine_checksum(j), epoch = w.epoch, writer = _writer, turn = _turn,
      lease_until = CASE WHEN _epoch IS NOT NULL THEN clock_timestamp() + _lease END,
      owner_url = CASE WHEN _epoch IS NOT NULL THEN owner_url END
    WHERE world = _world
    RETURNING epoch, journal_bytes INTO stored_epoch, backlog;
END $$;

-- Folds the journal into the rows, and gives false if the epoch has passed. The world's row is locked last, so commits
-- go on meanwhile. The checksum moves by what is taken out and put in, so damage that was there stays detectable.
CREATE FUNCTION jgengine_compact(_world uuid, _epoch bigint) RETURNS boolean LANGUAGE plpgsql
SET enable_seqscan = off SET jit = off SET work_mem = '32MB' AS $$
DECLARE
  latest jgengine_rows[];
  freed bigint;
  folded bigint;
  removed bigint;
  added bigint;
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('jgengine_rows'), hashtext(_world::text));
  WITH taken AS (
    DELETE FROM jgengine_journal j WHERE world = _world RETURNING j.*, jgengine_checksum(j) AS checksum
  )
  SELECT coalesce(sum(bytes), 0), coalesce(sum(checksum), 0), ARRAY(
    SELECT (sha256(uuid_send(_world) || id), _world, chunk, id, data)::jgengine_rows FROM (
      SELECT DISTINCT ON (r.id) r.* FROM taken t, unnest(t.chunks, t.ids, t.data) WITH ORDINALITY r(chunk, id, data, n)
      ORDER BY r.id, t.entry DESC, r.n DESC
    ) newest
  ) INTO freed, folded, latest FROM taken;

  WITH gone AS (
    DELETE FROM jgengine_rows r WHERE hash = ANY (ARRAY(SELECT hash FROM unnest(latest))) RETURNING jgengine_checksum(r)
  ) SELECT coalesce(sum(jgengine_checksum), 0) INTO removed FROM gone;
  WITH put AS (
    INSERT INTO jgengine_rows AS r SELECT * FROM unnest(latest) WHERE data IS NOT NULL RETURNING jgengine_checksum(r)
  ) SELECT coalesce(sum(jgengine_checksum), 0) INTO added FROM put;

  UPDATE jgengine_worlds SET journal_bytes = journal_bytes - freed, checksum = checksum - folded - removed + added
    WHERE world = _world AND epoch = _epoch;
  IF NOT FOUND THEN RAISE SQLSTATE 'JG001'; END IF;
  RETURN true;
EXCEPTION WHEN SQLSTATE 'JG001' THEN
  RETURN false;
END $$;
`;

/** The statements that lead to version 1 of the schema. Once released, they never change. */
export const WORLDS_MIGRATION: string = TABLES + HELPERS + LEASES + WRITES;
