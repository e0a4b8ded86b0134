-- A pg_dump of schema version 1 with one world. It stands for users' databases: never regenerate or edit it.


SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;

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

CREATE FUNCTION public.jgengine_release(_world uuid, _writer uuid, _turn bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
  UPDATE jgengine_worlds SET epoch = DEFAULT, lease_until = NULL, owner_url = NULL, turn = _turn
    WHERE world = _world AND writer = _writer AND turn < _turn;
  IF FOUND THEN DELETE FROM jgengine_worlds WHERE world = _world AND revision IS NULL; END IF;
END $$;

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

CREATE TABLE public.jgengine_schema (
    version integer
);

INSERT INTO public.jgengine_journal VALUES ('38937efc-69ad-0a31-89b3-4975456005a0', 2, 1016, '{"","1,-5","","","","","","","","","","","","","","",""}', '{"\\xf702f608656e746974696573f60468617265","\\xf702f608656e746974696573f604776f6c66","\\xf702f60573746f7265f604676f6e65","\\xf702f605636c6f636bf6036e6f77","\\xf702f60a7669736962696c697479f6076f626a65637473","\\xf702f60a7669736962696c697479f605636c6f636b","\\xf702f60a7669736962696c697479f607706c6179657273","\\xf702f60a7669736962696c697479f60876697369746f7273","\\xf702f60a7669736962696c697479f60674696d657273","\\xf702f60a7669736962696c697479f60777616c6c657473","\\xf702f60a7669736962696c697479f60473656564","\\xf702f60a7669736962696c697479f603726e67","\\xf702f60a7669736962696c697479f60c6b657965643a736563726574","\\xf702f60a7669736962696c697479f608636f756e74657273","\\xf702f60a7669736962696c697479f60c686f73743a7469636b657473","\\xf702f60a7669736962696c697479f60f686f73743a6f7065726174696f6e73","\\xf702f60a7669736962696c697479f60c686f73743a636c69656e7473"}', '{NULL,"\\xf80c026964f604776f6c66046e616d65f605626561737408706f736974696f6ef703f5000000000020594002f50000000000c472c009726f746174696f6e580009726f746174696f6e59f5000000000000f83f09726f746174696f6e5a000876656c6f63697479f70300000004726f6c65f60470726f70086d6f76656d656e74f8000668696464656ef2046d657461f801047061636bf703f603e901bdb00380bc03f1f3057374617473f801066865616c7468f8030763757272656e7407036d61780a036d696e00",NULL,"\\xf803047469636b010474696d65f59a9999999999b93f026474f59a9999999999b93f","\\xf6046e656172","\\xf603616c6c","\\xf603616c6c","\\xf6066e6f626f6479","\\xf6066e6f626f6479","\\xf6056f776e6572","\\xf6066e6f626f6479","\\xf6066e6f626f6479","\\xf6056f776e6572","\\xf6066e6f626f6479","\\xf6066e6f626f6479","\\xf6066e6f626f6479","\\xf6066e6f626f6479"}');
INSERT INTO public.jgengine_journal VALUES ('38937efc-69ad-0a31-89b3-4975456005a0', 3, 316, '{"","","",""}', '{"\\xf702f60573746f7265f6020080b003","\\xf702f605636c6f636bf6036e6f77","\\xf702f60777616c6c657473f603616e6e","\\xf702f60f686f73743a6f7065726174696f6e73f60a353a70686f6e65616e6e"}', '{"\\xf704f50000000000000080f59a9999999999b93ff4dfc508f59c7500883ce4377e","\\xf803047469636b020474696d65f59a9999999999c93f026474f59a9999999999b93f","\\xf80104676f6c64f4a413","\\xf80307686967686573740105666c6f6f720009756e6170706c696564f700"}');

INSERT INTO public.jgengine_rows VALUES ('\xd54b203784ab2ae934378c92590a5576fc5b9e35ec8902e54b056c4b8c3afc88', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f603726e67f606637572736f72', '\xf704f4a0fee99f08f5000000dd2f96e841f50000e0af5fdce041f4ecc9edea02');
INSERT INTO public.jgengine_rows VALUES ('\x2287d9cf1db926f343a055e6bda20868d37de640738f687e9bc3dc7189b6717c', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60473656564f6057374617274', '\xf704f5000080aad028ef41f4f0c5ee9d08f5000000353ef4e041f4eac9edea02');
INSERT INTO public.jgengine_rows VALUES ('\xa23af7be7da3a1dbba97415046b44524d5cbb4c224dade510bc806fda48dd575', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f605636c6f636bf6036e6f77', '\xf803047469636b000474696d650002647400');
INSERT INTO public.jgengine_rows VALUES ('\x69786a393e7b69c07b038126c01440af9d2bc736671d4f1130efa40a0f44112c', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60573746f7265f604676f6e65', '\x01');
INSERT INTO public.jgengine_rows VALUES ('\x583fd043852c6b3c1c0c7fac64fe2a71c1911f621949ba44a6314afcd5fbfcf0', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60674696d657273f60774696d65722d31', '\xf8050673657269616c01026174f5000000000000e83f07636f6d6d616e64f60472696e6706757365724964f105696e707574f6046e6f6f6e');
INSERT INTO public.jgengine_rows VALUES ('\x4c837de4a74858213f899f10d8e922186cf577359b9caaf0262ebfc22e786837', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f6076d6f64756c6573f6057374617473', '\xf1');
INSERT INTO public.jgengine_rows VALUES ('\x7210cc44999f0b1018d31b2e05adb2a94120d5a79865b8a5023d4512e8a0fc3a', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f6076d6f64756c6573f60573746f7265', '\xf1');
INSERT INTO public.jgengine_rows VALUES ('\x30806283b266f13a557a03f5dd792fe56892d5dc8635af7e4b942bbf0413d353', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f6076d6f64756c6573f6067461626c6573', '\xf1');
INSERT INTO public.jgengine_rows VALUES ('\x439a99285030b6c9f150954997e31cbe2f71da72e40b572072fb932e0e87f957', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f6076d6f64756c6573f608656e746974696573', '\xf1');
INSERT INTO public.jgengine_rows VALUES ('\x98590d015a9f9dd7db02c8401102822801ed712fe7234bc5891471cffbb5dcbf', '38937efc-69ad-0a31-89b3-4975456005a0', '0,0', '\xf702f6076f626a65637473f603687574', '\xf8040a696e7374616e63654964f60368757409636174616c6f674964f605686f75736508706f736974696f6ef70301000209726f746174696f6e59f5000000000000d03f');
INSERT INTO public.jgengine_rows VALUES ('\x7a9e3a7aeeac8b941d3901d66d6208bf6d2505bf7fa3c5b383e4d2a4cb84d9f9', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f607706c6179657273f603616e6e', '\xf80206757365724964f603616e6e0569734e6577f3');
INSERT INTO public.jgengine_rows VALUES ('\x51eb4bede680553535576f4d807bd83ca4c4235c6a54bb118be1958472ff8bb2', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60777616c6c657473f603616e6e', '\xf80104676f6c64f4d00f');
INSERT INTO public.jgengine_rows VALUES ('\x7e97ca026965fb7081338907bed0966914b7e830cd020af7f56e639ce6dfbd44', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f608636f756e74657273f60574696d6572', '\x01');
INSERT INTO public.jgengine_rows VALUES ('\x435f229943827b1a769af28b014983f789bb53f4f594f900123fa8acd6772fb0', '38937efc-69ad-0a31-89b3-4975456005a0', '0,0', '\xf702f608656e746974696573f60468617265', '\xf80b026964f60468617265046e616d65f605626561737408706f736974696f6ef70300000009726f746174696f6e580009726f746174696f6e590009726f746174696f6e5a000876656c6f63697479f70300000004726f6c65f60470726f70086d6f76656d656e74f8000668696464656ef2046d657461f1');
INSERT INTO public.jgengine_rows VALUES ('\xf99922b7b8d73ba7307c6072b33c2e4ea2505fefc1160c4ef9941cbb3b0fba5b', '38937efc-69ad-0a31-89b3-4975456005a0', '0,0', '\xf702f608656e746974696573f604776f6c66', '\xf80c026964f604776f6c66046e616d65f605626561737408706f736974696f6ef70300000009726f746174696f6e580009726f746174696f6e590009726f746174696f6e5a000876656c6f63697479f70300000004726f6c65f60470726f70086d6f76656d656e74f8000668696464656ef2046d657461f801047061636bf703f603e901bdb00380bc03f1f3057374617473f801066865616c7468f8030763757272656e7407036d61780a036d696e00');
INSERT INTO public.jgengine_rows VALUES ('\x5ce52b5d03f23fe65cc8ab64c5742df6830c1f07ae8c1cad385244a53b09fecc', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60876697369746f7273f603616e6e', '\xf2');
INSERT INTO public.jgengine_rows VALUES ('\x1cc21472de550429b643ea723f5550caeb004aac163208227f0b2a4313addd08', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f603726e67', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\x43ee0aa88d820d7a4044236a640fd01bce82210a8232611e05990bf803ba7647', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60473656564', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\x0a41b596429cd68b2a7a68ed8987fd6ba9991197e94328b12ea75cb052f9a8cd', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f605636c6f636b', '\xf603616c6c');
INSERT INTO public.jgengine_rows VALUES ('\x2adf0abdb029cfd22c97d5e9edadee1ea1529873d5cc9dd64ab4ff1c4080b1ee', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60674696d657273', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\xc5992a655277f692d6354a15e373aa98d2b0c8f7d3f11689f71c367c7c62bf69', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f6076f626a65637473', '\xf6046e656172');
INSERT INTO public.jgengine_rows VALUES ('\xac30ea832c413be09282899cc35e15548828209f00e01f10880d4c15c04920a0', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f607706c6179657273', '\xf603616c6c');
INSERT INTO public.jgengine_rows VALUES ('\xa27b4d0487976ad3abc235e8b76fe88387be1afee9df0310bdc8fdfcaea0d5f6', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60777616c6c657473', '\xf6056f776e6572');
INSERT INTO public.jgengine_rows VALUES ('\xdb596d869def6f0f122bfd902480a483c2013d57a3fd7037e4d3cd1bacd192f2', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f608636f756e74657273', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\xa5f1a9d88d56da2a49371dcdb51f4dea395aac99c1a59b216294462526a78d84', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60876697369746f7273', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\xf19c76fd4c9ad8853184533e9a418f97f886b5cc98533a88446d703d42c94a09', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60c686f73743a636c69656e7473', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\xc701796ccfeb97c872fa82c2ee76ec2cb4880d75a78e8b5d3db589f4505b0f5e', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60c686f73743a7469636b657473', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\x16454a194a9d43d024d1f243e1f493de452a6499e7c53e322c98be17449a3165', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60c6b657965643a736563726574', '\xf6056f776e6572');
INSERT INTO public.jgengine_rows VALUES ('\x7df4ecd9f4755d34bc04086c66b165fb5292c0c1312147856a772d1161d58b6e', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60a7669736962696c697479f60f686f73743a6f7065726174696f6e73', '\xf6066e6f626f6479');
INSERT INTO public.jgengine_rows VALUES ('\x9f15130ba75cca7dc259ea2e117c7594ea63046c293e15f8bde80b8a7b1cde82', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60c686f73743a636c69656e7473f603616e6e', '\xf701f60570686f6e65');
INSERT INTO public.jgengine_rows VALUES ('\x492de49315782b7975a3c0b0a1e8b141e55d26fb6ab13a1e4c51768c0c24f68d', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60c686f73743a7469636b657473f603616e6e', '\xf6203930623164333037616562663732343731323661356536383039376638626164');
INSERT INTO public.jgengine_rows VALUES ('\x70e26683024b8060fb9851c2e889c49c95beda0dc92d0f4468f5c5fd3288ed03', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60c6b657965643a736563726574f603616e6e', '\xf607726f7365627564');
INSERT INTO public.jgengine_rows VALUES ('\xd1572d14bdfdfed99adae3bc1052da57421a7f5ca92bfc323278be1d6b8616fd', '38937efc-69ad-0a31-89b3-4975456005a0', '', '\xf702f60f686f73743a6f7065726174696f6e73f60a353a70686f6e65616e6e', '\xf80307686967686573740005666c6f6f720009756e6170706c696564f700');

INSERT INTO public.jgengine_schema VALUES (1);

INSERT INTO public.jgengine_worlds VALUES ('38937efc-69ad-0a31-89b3-4975456005a0', '["formats","v1"]', 18, 3, 1332, -1147177629, 1, NULL, NULL, '2fae9620-a01f-4524-bbb3-1256f0a7216e', 3);

SELECT pg_catalog.setval('public.jgengine_epochs', 1, true);

ALTER TABLE ONLY public.jgengine_journal
    ADD CONSTRAINT jgengine_journal_pkey PRIMARY KEY (world, entry);

ALTER TABLE ONLY public.jgengine_rows
    ADD CONSTRAINT jgengine_rows_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY public.jgengine_worlds
    ADD CONSTRAINT jgengine_worlds_pkey PRIMARY KEY (world);

CREATE INDEX jgengine_rows_world_chunk_idx ON public.jgengine_rows USING btree (world, chunk);
