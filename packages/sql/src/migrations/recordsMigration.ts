// The tables of a HostPersistence. Every uuid is a hash of ids, and every `data` an encoded record. A command world's
// lease is a row of jgengine_worlds that never has a revision.
//
// Locks are taken in one order: rows of jgengine_worlds, then profiles, then scores, and each kind by ascending key.
// A world's other rows are written only under its row of jgengine_worlds.

const TABLES = `
CREATE TABLE jgengine_servers (
  world uuid PRIMARY KEY,
  game  uuid NOT NULL,
  made  bigint GENERATED ALWAYS AS IDENTITY,
  data  bytea NOT NULL
);
CREATE INDEX ON jgengine_servers (game);

CREATE TABLE jgengine_plans (
  world uuid PRIMARY KEY,
  plan  uuid -- the last that was stored, or null if it had no id
);

CREATE TABLE jgengine_members (
  member     uuid PRIMARY KEY,
  world      uuid NOT NULL,
  is_present boolean NOT NULL,
  data       bytea NOT NULL
);
CREATE INDEX ON jgengine_members (world) WHERE is_present;

CREATE TABLE jgengine_profiles (
  profile     uuid PRIMARY KEY,
  game        uuid NOT NULL,
  holder      uuid,  -- the world that may write it,
  holder_name text,  -- and its id as JSON
  data        bytea  -- null until the first save
);
CREATE INDEX ON jgengine_profiles (game);
CREATE INDEX ON jgengine_profiles (holder);

CREATE TABLE jgengine_chunks (
  chunk uuid PRIMARY KEY,
  world uuid NOT NULL,
  data  bytea NOT NULL
);
CREATE INDEX ON jgengine_chunks (world);

CREATE TABLE jgengine_feeds (
  feed  uuid,
  entry bigint,
  data  bytea NOT NULL,
  PRIMARY KEY (feed, entry)
);

CREATE SEQUENCE jgengine_reached;
CREATE TABLE jgengine_scores (
  total   uuid PRIMARY KEY,
  board   uuid NOT NULL,
  profile uuid,            -- in the scope "profile"
  name    text NOT NULL,   -- [gameId, scope, serverId, stat, userId] as JSON
  value   float8 NOT NULL,
  reached bigint NOT NULL  -- rises with each change of any value
);
CREATE INDEX ON jgengine_scores (board, value DESC, reached);
CREATE INDEX ON jgengine_scores (profile) WHERE profile IS NOT NULL;
`;

const HELPERS = `
-- Makes this transaction wait for the disk.
CREATE FUNCTION jgengine_durably() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  IF current_setting('synchronous_commit') = 'off' THEN PERFORM set_config('synchronous_commit', 'on', true); END IF;
END $$;

-- Locks a world for a write, or raises JG002 with the refusal. _epoch is null without a lease.
CREATE FUNCTION jgengine_fence(_world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint)
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  w jgengine_worlds := jgengine_lock(_world, CASE WHEN _epoch IS NULL THEN _name END);
  refusal text := CASE
    WHEN _epoch IS NOT NULL AND (_epoch, _writer) IS DISTINCT FROM (w.epoch, w.writer) THEN 'lost'
    WHEN _epoch IS NULL AND w.lease_until > clock_timestamp() THEN 'owned'
    WHEN w.writer = _writer AND w.turn >= _turn THEN 'overtaken'
  END;
BEGIN
  IF refusal IS NOT NULL THEN RAISE SQLSTATE 'JG002' USING MESSAGE = refusal; END IF;
  UPDATE jgengine_worlds
    SET epoch = coalesce(_epoch, nextval('jgengine_epochs')), writer = _writer, turn = _turn,
      lease_until = CASE WHEN _epoch IS NOT NULL THEN clock_timestamp() + _lease END,
      owner_url = CASE WHEN _epoch IS NOT NULL THEN owner_url END
    WHERE world = _world;
END $$;
`;

const SOCIAL = `
-- Totals are stamped in the order given, and locked in the order of their keys.
CREATE FUNCTION jgengine_add_scores(_totals uuid[], _boards uuid[], _profiles uuid[], _names text[], _amounts float8[])
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
  PERFORM jgengine_durably();
  WITH stamped AS MATERIALIZED (
    SELECT *, nextval('jgengine_reached') FROM unnest(_totals, _boards, _profiles, _names, _amounts) s(total)
  )
  INSERT INTO jgengine_scores AS s SELECT * FROM stamped ORDER BY total
    ON CONFLICT (total) DO UPDATE SET value = s.value + excluded.value, reached = excluded.reached
    WHERE s.value + excluded.value <> s.value;
END $$;

-- Left to itself, the planner sorts the whole of a board that it takes for a small one.
CREATE FUNCTION jgengine_top(_board uuid, _limit integer) RETURNS SETOF jgengine_scores LANGUAGE sql STABLE
SET enable_sort = off AS $$
  SELECT * FROM jgengine_scores WHERE board = _board ORDER BY value DESC, reached LIMIT _limit
$$;

CREATE FUNCTION jgengine_append(_feed uuid, _data bytea, _limit bigint) RETURNS SETOF jgengine_feeds LANGUAGE plpgsql
SET enable_seqscan = off AS $$
DECLARE
  added bigint;
BEGIN
  PERFORM jgengine_durably();
  PERFORM pg_advisory_xact_lock(hashtext('jgengine_feeds'), hashtext(_feed::text));
  SELECT coalesce(max(entry), 0) + 1 INTO added FROM jgengine_feeds WHERE feed = _feed;
  INSERT INTO jgengine_feeds VALUES (_feed, added, _data);
  DELETE FROM jgengine_feeds WHERE feed = _feed AND entry <= added - _limit;
  RETURN QUERY SELECT * FROM jgengine_feeds WHERE feed = _feed;
END $$;
`;

const WRITES = `
-- Sets a profile's holder, its data or both, and gives its data.
CREATE FUNCTION jgengine_put_profile(_profile uuid, _game uuid, _holder uuid, _holder_name text, _data bytea)
RETURNS bytea LANGUAGE plpgsql AS $$
BEGIN
  PERFORM jgengine_durably();
  INSERT INTO jgengine_profiles AS p VALUES (_profile, _game, _holder, _holder_name, _data)
    ON CONFLICT (profile) DO UPDATE SET holder = coalesce(_holder, p.holder),
      holder_name = coalesce(_holder_name, p.holder_name), data = coalesce(_data, p.data)
    RETURNING data INTO _data;
  RETURN _data;
END $$;

-- Stores one change to a world. With the refusal 'profile-moved', moved is the position of such a profile, from 1.
CREATE FUNCTION jgengine_write_records(
  _world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint,
  _is_plan boolean, _plan uuid, _holder_name text, _game uuid, _server bytea,
  _members uuid[], _are_present boolean[], _member_data bytea[],
  _profiles uuid[], _profile_games uuid[], _profile_data bytea[],
  _chunks uuid[], _chunk_data bytea[], _deleted_chunks uuid[],
  _totals uuid[], _boards uuid[], _total_profiles uuid[], _total_names text[], _amounts float8[],
  OUT refusal text, OUT moved integer
) LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
BEGIN
  PERFORM jgengine_fence(_world, _name, _writer, _turn, _lease, _epoch);
  IF _is_plan THEN
    INSERT INTO jgengine_plans AS p VALUES (_world, _plan)
      ON CONFLICT (world) DO UPDATE SET plan = _plan WHERE (p.plan = _plan) IS NOT TRUE;
    IF NOT FOUND THEN RETURN; END IF;
  END IF;

  IF _server IS NOT NULL THEN
    INSERT INTO jgengine_servers AS s (world, game, data) VALUES (_world, _game, _server)
      ON CONFLICT (world) DO UPDATE SET data = _server WHERE s.game = _game;
    IF NOT FOUND THEN RAISE SQLSTATE 'JG002' USING MESSAGE = 'wrong-game'; END IF;
  END IF;
  INSERT INTO jgengine_members
    SELECT member, _world, is_present, data FROM unnest(_members, _are_present, _member_data) m(member, is_present, data)
    ON CONFLICT (member) DO UPDATE SET is_present = excluded.is_present, data = excluded.data;
  INSERT INTO jgengine_chunks SELECT chunk, _world, data FROM unnest(_chunks, _chunk_data) c(chunk, data)
    ON CONFLICT (chunk) DO UPDATE SET data = excluded.data;
  DELETE FROM jgengine_chunks WHERE chunk = ANY (_deleted_chunks);

  -- What other worlds may wait for comes last.
  WITH put AS (
    INSERT INTO jgengine_profiles AS p
      SELECT profile, game, _world, _holder_name, data
      FROM unnest(_profiles, _profile_games, _profile_data) n(profile, game, data) ORDER BY profile
      ON CONFLICT (profile) DO UPDATE SET holder = _world, holder_name = _holder_name, data = excluded.data
      WHERE p.holder IS NULL OR p.holder = _world
      RETURNING profile
  )
  SELECT array_position(_profiles, profile) INTO moved FROM (SELECT unnest(_profiles) EXCEPT TABLE put) kept (profile);
  IF moved IS NOT NULL THEN RAISE SQLSTATE 'JG002' USING MESSAGE = 'profile-moved'; END IF;
  PERFORM jgengine_add_scores(_totals, _boards, _total_profiles, _total_names, _amounts);
EXCEPTION WHEN SQLSTATE 'JG002' THEN
  refusal := SQLERRM;
END $$;

-- Replaces records that were read at the given versions, each its row's xmin. Gives 'stale' if one has changed since.
CREATE FUNCTION jgengine_reset(
  _writer uuid, _wipe_chunks boolean, _worlds uuid[], _names text[], _versions text[], _data bytea[],
  _profiles uuid[], _profile_versions text[], _profile_data bytea[], OUT refusal text
) LANGUAGE plpgsql SET enable_seqscan = off SET jit = off AS $$
DECLARE
  r record;
BEGIN
  PERFORM jgengine_durably();
  FOR r IN SELECT * FROM unnest(_worlds, _names, _versions, _data) w(world, name, version, data) ORDER BY world LOOP
    PERFORM jgengine_fence(r.world, r.name, _writer, 1, NULL, NULL);
    UPDATE jgengine_servers SET data = r.data WHERE world = r.world AND xmin::text = r.version;
    IF NOT FOUND THEN RAISE SQLSTATE 'JG002' USING MESSAGE = 'stale'; END IF;
    IF _wipe_chunks THEN DELETE FROM jgengine_chunks WHERE world = r.world; END IF;
  END LOOP;
  FOR r IN SELECT * FROM unnest(_profiles, _profile_versions, _profile_data) p(profile, version, data) ORDER BY profile LOOP
    UPDATE jgengine_profiles SET data = r.data WHERE profile = r.profile AND xmin::text = r.version;
    IF NOT FOUND THEN RAISE SQLSTATE 'JG002' USING MESSAGE = 'stale'; END IF;
  END LOOP;
EXCEPTION WHEN SQLSTATE 'JG002' THEN
  refusal := SQLERRM;
END $$;
`;

/** The statements that lead to version 2 of the schema. Once released, they never change. */
export const RECORDS_MIGRATION: string = TABLES + HELPERS + SOCIAL + WRITES;
