-- A pg_dump of schema version 3 with records. It stands for users' databases: never regenerate or edit it.

SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;

CREATE FUNCTION public.jgengine_add_scores(_totals uuid[], _boards uuid[], _profiles uuid[], _names text[], _amounts double precision[]) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM jgengine_durably();
  WITH stamped AS MATERIALIZED (
    SELECT *, nextval('jgengine_reached') FROM unnest(_totals, _boards, _profiles, _names, _amounts) s(total)
  )
  INSERT INTO jgengine_scores AS s SELECT * FROM stamped ORDER BY total
    ON CONFLICT (total) DO UPDATE SET value = s.value + excluded.value, reached = excluded.reached
    WHERE s.value + excluded.value <> s.value;
END $$;

CREATE TABLE public.jgengine_feeds (
    feed uuid NOT NULL,
    entry bigint NOT NULL,
    data bytea NOT NULL,
    world uuid
);

CREATE FUNCTION public.jgengine_append(_feed uuid, _data bytea, _limit bigint) RETURNS SETOF public.jgengine_feeds
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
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

CREATE FUNCTION public.jgengine_append(_feed uuid, _data bytea, _limit bigint, _world uuid) RETURNS SETOF public.jgengine_feeds
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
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

CREATE FUNCTION public.jgengine_checksum(bytes bytea) RETURNS integer
    LANGUAGE sql STABLE
    AS $$
  SELECT ('x' || encode(substr(sha256(bytes), 1, 4), 'hex'))::bit(32)::integer
$$;

CREATE TABLE public.jgengine_journal (
    world uuid NOT NULL,
    entry bigint NOT NULL,
    bytes bigint NOT NULL,
    chunks text[] NOT NULL,
    ids bytea[] NOT NULL,
    data bytea[] NOT NULL
);
ALTER TABLE ONLY public.jgengine_journal ALTER COLUMN chunks SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.jgengine_journal ALTER COLUMN ids SET STORAGE EXTERNAL;
ALTER TABLE ONLY public.jgengine_journal ALTER COLUMN data SET STORAGE EXTERNAL;

CREATE FUNCTION public.jgengine_checksum(j public.jgengine_journal) RETURNS integer
    LANGUAGE sql STABLE
    AS $$
  SELECT jgengine_checksum(int8send(j.entry) || array_send(j.chunks) || array_send(j.ids) || array_send(j.data))
$$;

CREATE TABLE public.jgengine_rows (
    hash bytea NOT NULL,
    world uuid NOT NULL,
    chunk text NOT NULL,
    id bytea NOT NULL,
    data bytea NOT NULL
);

CREATE FUNCTION public.jgengine_checksum(r public.jgengine_rows) RETURNS integer
    LANGUAGE sql STABLE
    AS $$
  SELECT jgengine_checksum(r.hash || textsend(r.chunk) || r.id || r.data)
$$;

CREATE FUNCTION public.jgengine_claim(_world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _url text, OUT granted bigint, OUT held_at text) RETURNS record
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION public.jgengine_compact(_world uuid, _epoch bigint) RETURNS boolean
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    SET work_mem TO '32MB'
    AS $$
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

CREATE FUNCTION public.jgengine_delete(_world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint, OUT refusal text) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE FUNCTION public.jgengine_durably() RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  IF current_setting('synchronous_commit') = 'off' THEN PERFORM set_config('synchronous_commit', 'on', true); END IF;
END $$;

CREATE FUNCTION public.jgengine_fence(_world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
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

CREATE SEQUENCE public.jgengine_epochs
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE public.jgengine_worlds (
    world uuid NOT NULL,
    name text NOT NULL,
    revision bigint,
    entries bigint DEFAULT 0 NOT NULL,
    journal_bytes bigint DEFAULT 0 NOT NULL,
    checksum bigint DEFAULT 0 NOT NULL,
    epoch bigint DEFAULT nextval('public.jgengine_epochs'::regclass) NOT NULL,
    lease_until timestamp with time zone,
    owner_url text,
    writer uuid,
    turn bigint DEFAULT 0 NOT NULL
);

CREATE FUNCTION public.jgengine_lock(_world uuid, _name text) RETURNS public.jgengine_worlds
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION public.jgengine_put_profile(_profile uuid, _game uuid, _holder uuid, _holder_name text, _data bytea) RETURNS bytea
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM jgengine_durably();
  INSERT INTO jgengine_profiles AS p VALUES (_profile, _game, _holder, _holder_name, _data)
    ON CONFLICT (profile) DO UPDATE SET holder = coalesce(_holder, p.holder),
      holder_name = coalesce(_holder_name, p.holder_name), data = coalesce(_data, p.data)
    RETURNING data INTO _data;
  RETURN _data;
END $$;

CREATE FUNCTION public.jgengine_release(_world uuid, _writer uuid, _turn bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  UPDATE jgengine_worlds SET epoch = DEFAULT, lease_until = NULL, owner_url = NULL, turn = _turn
    WHERE world = _world AND writer = _writer AND turn < _turn;
  IF FOUND THEN DELETE FROM jgengine_worlds WHERE world = _world AND revision IS NULL; END IF;
END $$;

CREATE FUNCTION public.jgengine_reset(_writer uuid, _wipe_chunks boolean, _worlds uuid[], _names text[], _versions text[], _data bytea[], _profiles uuid[], _profile_versions text[], _profile_data bytea[], OUT refusal text) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE TABLE public.jgengine_scores (
    total uuid NOT NULL,
    board uuid NOT NULL,
    profile uuid,
    name text NOT NULL,
    value double precision NOT NULL,
    reached bigint NOT NULL
);

CREATE FUNCTION public.jgengine_top(_board uuid, _limit integer) RETURNS SETOF public.jgengine_scores
    LANGUAGE sql STABLE
    SET enable_sort TO 'off'
    AS $$
  SELECT * FROM jgengine_scores WHERE board = _board ORDER BY value DESC, reached LIMIT _limit
$$;

CREATE FUNCTION public.jgengine_write(_world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint, _base bigint, _revision bigint, _chunks text[], _ids bytea[], _data bytea[], OUT refusal text, OUT stored_revision bigint, OUT stored_epoch bigint, OUT backlog bigint) RETURNS record
    LANGUAGE plpgsql
    AS $$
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

CREATE FUNCTION public.jgengine_write_records(_world uuid, _name text, _writer uuid, _turn bigint, _lease interval, _epoch bigint, _is_plan boolean, _plan uuid, _holder_name text, _game uuid, _server bytea, _members uuid[], _are_present boolean[], _member_data bytea[], _profiles uuid[], _profile_games uuid[], _profile_data bytea[], _chunks uuid[], _chunk_data bytea[], _deleted_chunks uuid[], _totals uuid[], _boards uuid[], _total_profiles uuid[], _total_names text[], _amounts double precision[], OUT refusal text, OUT moved integer) RETURNS record
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    SET jit TO 'off'
    AS $$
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

CREATE TABLE public.jgengine_chunks (
    chunk uuid NOT NULL,
    world uuid NOT NULL,
    data bytea NOT NULL
);

CREATE TABLE public.jgengine_members (
    member uuid NOT NULL,
    world uuid NOT NULL,
    is_present boolean NOT NULL,
    data bytea NOT NULL
);

CREATE TABLE public.jgengine_plans (
    world uuid NOT NULL,
    plan uuid
);

CREATE TABLE public.jgengine_profiles (
    profile uuid NOT NULL,
    game uuid NOT NULL,
    holder uuid,
    holder_name text,
    data bytea
);

CREATE SEQUENCE public.jgengine_reached
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;

CREATE TABLE public.jgengine_schema (
    version integer
);

CREATE TABLE public.jgengine_servers (
    world uuid NOT NULL,
    game uuid NOT NULL,
    made bigint NOT NULL,
    data bytea NOT NULL
);

ALTER TABLE public.jgengine_servers ALTER COLUMN made ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.jgengine_servers_made_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

INSERT INTO public.jgengine_chunks VALUES ('f14cab96-e0cc-bf13-978d-7dfe37a84b1f', '70b3da55-97ce-7c13-e2ee-234466fe7975', '\x1d40632af804087365727665724964f6057631200080b003086368756e6b4b6579f603302c3008736e617073686f74f803086368756e6b4b6579f603302c30076f626a65637473f70008656e746974696573f7000975706461746564417401');

INSERT INTO public.jgengine_feeds VALUES ('a1332be9-0498-2845-71cf-851088554b04', 2, '\x6baa5782f6056669727374', '70b3da55-97ce-7c13-e2ee-234466fe7975');
INSERT INTO public.jgengine_feeds VALUES ('a1332be9-0498-2845-71cf-851088554b04', 3, '\x76da2d83f802017af500000000000000800161f704f5343333333333d33ff1f3f605e901bdb00380bc0300ffbf03', '70b3da55-97ce-7c13-e2ee-234466fe7975');

INSERT INTO public.jgengine_members VALUES ('9b84c8b5-8610-7303-e9fc-8e3391ebca27', '70b3da55-97ce-7c13-e2ee-234466fe7975', true, '\x54d3a02cf804087365727665724964f6057631200080b00306757365724964f6095f5f70726f746f5f5f09697350726573656e74f304726f7773f802017af500000000000000800161f704f5343333333333d33ff1f3f605e901bdb00380bc0300ffbf03');

INSERT INTO public.jgengine_plans VALUES ('70b3da55-97ce-7c13-e2ee-234466fe7975', 'aea417d7-da77-838a-b7f1-c3245068e7b3');

INSERT INTO public.jgengine_profiles VALUES ('ab13e320-12b6-0740-0117-4dd19f754921', '5978af06-b92e-18dc-b3e2-2c5f9a2cff50', '70b3da55-97ce-7c13-e2ee-234466fe7975', '"v1 \u0000\ud800"', '\x4f83adddf8050667616d654964f607666f726d61747306757365724964f6095f5f70726f746f5f5f0b706c617965725374617465f80406757365724964f6095f5f70726f746f5f5f0b696e76656e746f72696573f8000765636f6e6f6d79f80104676f6c640707756e6c6f636b73f700087265766973696f6e0109757064617465644174f4a01f');

INSERT INTO public.jgengine_schema VALUES (3);

INSERT INTO public.jgengine_scores VALUES ('2af7ec0b-581c-a6ff-9792-1e99b64f8084', '9f7a6a83-840c-c9ae-336c-feb9144abac9', NULL, '["formats","global",null,"points","__proto__"]', 2, 2);
INSERT INTO public.jgengine_scores VALUES ('378b29ec-5586-cf37-6abc-f6e763b72736', 'da5996ed-a48c-1851-b20d-d3b892544dc9', 'ab13e320-12b6-0740-0117-4dd19f754921', '["formats","profile",null,"points","__proto__"]', 0.5, 3);
INSERT INTO public.jgengine_scores VALUES ('eb2206fb-47ac-93dd-df99-c7774d318349', '9f7a6a83-840c-c9ae-336c-feb9144abac9', NULL, '["formats","global",null,"points","zed"]', 2, 1);

INSERT INTO public.jgengine_servers OVERRIDING SYSTEM VALUE VALUES ('70b3da55-97ce-7c13-e2ee-234466fe7975', '5978af06-b92e-18dc-b3e2-2c5f9a2cff50', 1, '\x1c7fd54ef80b087365727665724964f6057631200080b0030667616d654964f607666f726d61747306737461747573f60772756e6e696e670d6d656d62657255736572496473f701f6095f5f70726f746f5f5f0e736c6f7473506572536572766572040473617665f802046175746ff60235730573636f7065f60d706c617965722b6368756e6b730b7365727665725374617465f80308656e746974696573f700076f626a65637473f7000773657373696f6ef802017af500000000000000800161f704f5343333333333d33ff1f3f605e901bdb00380bc0300ffbf030e73657373696f6e506c6179657273f800087265766973696f6e0209637265617465644174f4d00f09757064617465644174f4a01f');

INSERT INTO public.jgengine_worlds VALUES ('70b3da55-97ce-7c13-e2ee-234466fe7975', '{"serverId":"v1 \u0000\ud800"}', NULL, 0, 0, 0, 3, NULL, NULL, '8fd6290a-566a-4369-b82b-c17bfb585025', 2);

SELECT pg_catalog.setval('public.jgengine_epochs', 3, true);

SELECT pg_catalog.setval('public.jgengine_reached', 3, true);

SELECT pg_catalog.setval('public.jgengine_servers_made_seq', 1, true);

ALTER TABLE ONLY public.jgengine_chunks
    ADD CONSTRAINT jgengine_chunks_pkey PRIMARY KEY (chunk);

ALTER TABLE ONLY public.jgengine_feeds
    ADD CONSTRAINT jgengine_feeds_pkey PRIMARY KEY (feed, entry);

ALTER TABLE ONLY public.jgengine_journal
    ADD CONSTRAINT jgengine_journal_pkey PRIMARY KEY (world, entry);

ALTER TABLE ONLY public.jgengine_members
    ADD CONSTRAINT jgengine_members_pkey PRIMARY KEY (member);

ALTER TABLE ONLY public.jgengine_plans
    ADD CONSTRAINT jgengine_plans_pkey PRIMARY KEY (world);

ALTER TABLE ONLY public.jgengine_profiles
    ADD CONSTRAINT jgengine_profiles_pkey PRIMARY KEY (profile);

ALTER TABLE ONLY public.jgengine_rows
    ADD CONSTRAINT jgengine_rows_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY public.jgengine_scores
    ADD CONSTRAINT jgengine_scores_pkey PRIMARY KEY (total);

ALTER TABLE ONLY public.jgengine_servers
    ADD CONSTRAINT jgengine_servers_pkey PRIMARY KEY (world);

ALTER TABLE ONLY public.jgengine_worlds
    ADD CONSTRAINT jgengine_worlds_pkey PRIMARY KEY (world);

CREATE INDEX jgengine_chunks_world_idx ON public.jgengine_chunks USING btree (world);

CREATE INDEX jgengine_feeds_world_idx ON public.jgengine_feeds USING btree (world);

CREATE INDEX jgengine_members_world_idx ON public.jgengine_members USING btree (world) WHERE is_present;

CREATE INDEX jgengine_members_world_idx1 ON public.jgengine_members USING btree (world) WHERE (NOT is_present);

CREATE INDEX jgengine_profiles_game_idx ON public.jgengine_profiles USING btree (game);

CREATE INDEX jgengine_profiles_holder_idx ON public.jgengine_profiles USING btree (holder);

CREATE INDEX jgengine_rows_world_chunk_idx ON public.jgengine_rows USING btree (world, chunk);

CREATE INDEX jgengine_scores_board_value_reached_idx ON public.jgengine_scores USING btree (board, value DESC, reached);

CREATE INDEX jgengine_scores_profile_idx ON public.jgengine_scores USING btree (profile) WHERE (profile IS NOT NULL);

CREATE INDEX jgengine_servers_game_idx ON public.jgengine_servers USING btree (game);
