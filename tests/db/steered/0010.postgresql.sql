SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE public.bisect_starts (
    repo_id bigint NOT NULL,
    number bigint NOT NULL,
    sha text NOT NULL,
    started_at timestamp without time zone NOT NULL
);


CREATE TABLE public.bisects (
    repo_id bigint NOT NULL,
    number bigint NOT NULL,
    state json NOT NULL
);


CREATE TABLE public.board_cards (
    repo_id bigint NOT NULL,
    number integer NOT NULL,
    test_names text NOT NULL,
    withheld_through bigint NOT NULL,
    summary text NOT NULL,
    detail text NOT NULL
);


CREATE TABLE public.buildkite_pipelines (
    repo_id bigint NOT NULL,
    pipeline text NOT NULL
);


CREATE TABLE public.chores (
    name text NOT NULL,
    done_at timestamp without time zone NOT NULL
);


CREATE TABLE public.ci_bisect_runs (
    build_id bigint NOT NULL,
    key_id bigint NOT NULL,
    repo_id bigint NOT NULL,
    earlier_jobs json NOT NULL
);


CREATE TABLE public.ci_builds (
    id bigint NOT NULL,
    repo_id bigint NOT NULL,
    provider text NOT NULL,
    pipeline text NOT NULL,
    number bigint NOT NULL,
    pipeline_name text NOT NULL,
    sha text NOT NULL,
    branch text NOT NULL,
    trigger text NOT NULL,
    url text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    finished boolean NOT NULL,
    disclosable boolean NOT NULL,
    revision text NOT NULL
);


CREATE SEQUENCE public.ci_builds_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.ci_builds_id_seq OWNED BY public.ci_builds.id;


CREATE TABLE public.ci_causes (
    job_id bigint NOT NULL,
    ordinal integer NOT NULL,
    repo_id bigint NOT NULL,
    signature text NOT NULL,
    version integer NOT NULL,
    infrastructure boolean NOT NULL,
    wrapper boolean NOT NULL,
    tests json NOT NULL,
    cause json NOT NULL
);


CREATE TABLE public.ci_facts (
    repo_id bigint NOT NULL,
    key text NOT NULL,
    value json NOT NULL,
    expires_at timestamp without time zone NOT NULL
);


CREATE TABLE public.ci_job_keys (
    id bigint NOT NULL,
    repo_id bigint NOT NULL,
    pipeline text NOT NULL,
    name text NOT NULL,
    summary text,
    changes integer DEFAULT 0 NOT NULL
);


CREATE SEQUENCE public.ci_job_keys_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.ci_job_keys_id_seq OWNED BY public.ci_job_keys.id;


CREATE TABLE public.ci_jobs (
    id bigint NOT NULL,
    repo_id bigint NOT NULL,
    build_id bigint NOT NULL,
    key_id bigint NOT NULL,
    external_id text NOT NULL,
    state text NOT NULL,
    url text NOT NULL,
    attempt integer NOT NULL,
    shard integer NOT NULL,
    shards integer NOT NULL,
    finished_at timestamp without time zone,
    step_id text,
    steps json,
    script text,
    log text NOT NULL,
    problem text,
    want smallint,
    claimed_until timestamp without time zone,
    failing_since timestamp without time zone,
    read_at timestamp without time zone,
    counts json,
    has_tests boolean NOT NULL,
    names_passes boolean NOT NULL,
    cut_short boolean NOT NULL,
    layout json
);


CREATE SEQUENCE public.ci_jobs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.ci_jobs_id_seq OWNED BY public.ci_jobs.id;


CREATE TABLE public.ci_outcomes (
    test_id bigint NOT NULL,
    job_id bigint NOT NULL,
    repo_id bigint NOT NULL,
    outcome smallint NOT NULL,
    executions text
);


CREATE TABLE public.ci_reports (
    job_id bigint NOT NULL,
    repo_id bigint NOT NULL,
    report json NOT NULL
);


CREATE TABLE public.ci_tests (
    id bigint NOT NULL,
    repo_id bigint NOT NULL,
    digest bigint NOT NULL,
    name_digest bigint NOT NULL,
    text text NOT NULL,
    file text,
    name text,
    scope text,
    parameters text,
    runner text
);


CREATE SEQUENCE public.ci_tests_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.ci_tests_id_seq OWNED BY public.ci_tests.id;


CREATE TABLE public.command_ledger (
    repo_id bigint NOT NULL,
    number bigint NOT NULL,
    comment_id bigint NOT NULL,
    author text,
    access integer,
    owed json,
    answered_at timestamp without time zone,
    replied boolean NOT NULL
);


CREATE TABLE public.command_states (
    repo_id bigint NOT NULL,
    number bigint NOT NULL,
    state json NOT NULL
);


CREATE TABLE public.decisions (
    id bigint NOT NULL,
    repo_id bigint NOT NULL,
    number integer NOT NULL,
    at timestamp without time zone NOT NULL,
    topic text NOT NULL,
    markdown text NOT NULL
);


CREATE SEQUENCE public.decisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;


ALTER SEQUENCE public.decisions_id_seq OWNED BY public.decisions.id;


CREATE TABLE public.deliveries (
    id text NOT NULL,
    digest text NOT NULL,
    stored_at timestamp without time zone NOT NULL
);


CREATE TABLE public.duplicate_marks (
    repo_id bigint NOT NULL,
    number bigint NOT NULL,
    original bigint NOT NULL,
    original_id bigint NOT NULL,
    said_by text NOT NULL,
    said_at timestamp without time zone NOT NULL,
    last_event_id bigint NOT NULL,
    targets json NOT NULL
);


CREATE TABLE public.edit_turns (
    installation_id bigint NOT NULL,
    repo_id bigint NOT NULL,
    number bigint NOT NULL,
    at double precision NOT NULL,
    used boolean NOT NULL
);


CREATE TABLE public.issue_keys (
    repo_id bigint NOT NULL,
    number integer NOT NULL,
    key text NOT NULL,
    closed_at timestamp without time zone
);


CREATE TABLE public.issue_pairs (
    repo_id bigint NOT NULL,
    low bigint NOT NULL,
    high bigint NOT NULL,
    apart boolean NOT NULL,
    said_by text NOT NULL,
    comment_id bigint NOT NULL
);


CREATE TABLE public.issues (
    repo_id bigint NOT NULL,
    number integer NOT NULL,
    title text NOT NULL,
    created_at timestamp without time zone NOT NULL,
    active boolean NOT NULL,
    closed_at timestamp without time zone,
    closed_as text,
    closed_by_bot boolean NOT NULL,
    signature text,
    signature_version integer NOT NULL,
    fingerprint json NOT NULL,
    memory json NOT NULL,
    written json,
    look_again_at timestamp without time zone
);


CREATE TABLE public.main_commits (
    repo_id bigint NOT NULL,
    sha text NOT NULL,
    "position" bigint NOT NULL,
    parent text,
    is_merge boolean NOT NULL,
    title text NOT NULL,
    committed_at timestamp without time zone NOT NULL,
    seen_at timestamp without time zone NOT NULL,
    absent_at timestamp without time zone
);


CREATE TABLE public.mains (
    repo_id bigint NOT NULL,
    synced_at timestamp without time zone
);


CREATE TABLE public.owner (
    id integer NOT NULL,
    server text NOT NULL,
    app_id bigint NOT NULL,
    slug text NOT NULL,
    api_url text NOT NULL,
    issuer text NOT NULL
);


CREATE TABLE public.recent_writes (
    installation_id bigint NOT NULL,
    at double precision NOT NULL
);


CREATE TABLE public.repositories (
    id bigint NOT NULL,
    installation_id bigint NOT NULL,
    full_name text NOT NULL,
    name_key text NOT NULL,
    default_branch text NOT NULL,
    private boolean NOT NULL,
    archived boolean NOT NULL,
    html_url text NOT NULL,
    installed_at timestamp without time zone NOT NULL,
    suspended boolean NOT NULL,
    watch text,
    swept_at timestamp without time zone,
    hidden_at timestamp without time zone
);


CREATE TABLE public.rules_files (
    repo_id bigint NOT NULL,
    version bigint NOT NULL,
    content bytea,
    unreadable text,
    last_good bytea,
    checked_at timestamp without time zone,
    announced boolean NOT NULL
);


CREATE TABLE public.sessions (
    digest text NOT NULL,
    expires_at timestamp without time zone NOT NULL
);


CREATE TABLE public.storm_slots (
    repo_id bigint NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    at timestamp without time zone NOT NULL
);


CREATE TABLE public.tasks (
    digest text NOT NULL,
    state text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    key text NOT NULL,
    args json NOT NULL,
    repo_id bigint,
    delivery text,
    queued_at timestamp without time zone NOT NULL,
    due_at timestamp without time zone NOT NULL,
    failures integer NOT NULL,
    error text
);


CREATE TABLE public.watches (
    repo_id bigint NOT NULL,
    number bigint NOT NULL,
    interest json NOT NULL,
    due integer NOT NULL,
    closed_until timestamp without time zone
);


CREATE TABLE public.workers (
    id text NOT NULL,
    machine text NOT NULL,
    pid bigint NOT NULL,
    alive_until double precision NOT NULL
);


CREATE TABLE public.write_turns (
    installation_id bigint NOT NULL,
    last_turn double precision NOT NULL
);


ALTER TABLE ONLY public.ci_builds ALTER COLUMN id SET DEFAULT nextval('public.ci_builds_id_seq'::regclass);


ALTER TABLE ONLY public.ci_job_keys ALTER COLUMN id SET DEFAULT nextval('public.ci_job_keys_id_seq'::regclass);


ALTER TABLE ONLY public.ci_jobs ALTER COLUMN id SET DEFAULT nextval('public.ci_jobs_id_seq'::regclass);


ALTER TABLE ONLY public.ci_tests ALTER COLUMN id SET DEFAULT nextval('public.ci_tests_id_seq'::regclass);


ALTER TABLE ONLY public.decisions ALTER COLUMN id SET DEFAULT nextval('public.decisions_id_seq'::regclass);


INSERT INTO public.alembic_version VALUES ('0010');


INSERT INTO public.board_cards VALUES (4294967297, 4, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 5, 'test_tax', 0, '{"state": "passing", "cause": {"signature": "v2:3f81afe20c03b5d6", "type": "TaxError", "message": "the tax is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:3f81afe20c03b5d6"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["held"]}');
INSERT INTO public.board_cards VALUES (4294967297, 2, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 7, 'test_fee', 0, '{"state": "verifying", "flaky": true, "cause": {"signature": "v2:ef30db7381a7f8ee", "type": "FeeError", "message": "the fee is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:ef30db7381a7f8ee"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 10, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1}');
INSERT INTO public.board_cards VALUES (4294967297, 3, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [2], "apart": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 1, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "apart": [3], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 8, 'test_lock', 0, '{"state": "passing", "cause": {"signature": "v2:663e09fd9a5e3066", "type": "LockError", "message": "the lock is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:663e09fd9a5e3066"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}}');
INSERT INTO public.board_cards VALUES (4294967297, 6, 'test_tip
test_total', 0, '{"state": "failing", "cause": {"signature": "v2:4808b72368340ea3", "type": "TipError", "message": "the tip is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:4808b72368340ea3"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 2, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 10, 'test_total
test_tax
test_tip
test_fee
test_lock
test_rate', 0, '{"state": "failing", "cause": {"signature": "v2:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v2:7931ba8b8541ff55", "v2:3f81afe20c03b5d6", "v2:4808b72368340ea3", "v2:ef30db7381a7f8ee", "v2:663e09fd9a5e3066", "v2:71ffba90942e0b28"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 6, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');


INSERT INTO public.chores VALUES ('prune', '2026-01-01 00:00:03.788888');
INSERT INTO public.chores VALUES ('redeliver', '2026-01-01 00:02:17.439796');


INSERT INTO public.ci_builds VALUES (1, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967305, 'CI', '0326c858f18669a9f078215c5089621ac223f08a', 'main', 'push', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967305', '2026-01-01 00:00:05', true, true, '1 completed success 2026-01-01 00:00:06+00:00');
INSERT INTO public.ci_builds VALUES (2, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967308, 'CI', 'a1bdf1714766ab5cdff9a405b316fc316616d3d4', 'main', 'push', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967308', '2026-01-01 00:00:08', true, true, '1 completed failure 2026-01-01 00:00:09+00:00 stops');
INSERT INTO public.ci_builds VALUES (3, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967345, 'CI', 'eb769d6b95bc0f299b49a9e31af29400ecfb261f', 'main', 'push', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967345', '2026-01-01 00:00:28', true, true, '1 completed success 2026-01-01 00:00:29+00:00');
INSERT INTO public.ci_builds VALUES (4, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967349, 'CI', '8a51a29ee9f6182a212faa2dc2d0e795436c5152', 'main', 'push', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967349', '2026-01-01 00:00:31', true, true, '1 completed success 2026-01-01 00:00:32+00:00');


INSERT INTO public.ci_causes VALUES (2, 0, 4294967297, 'v2:7931ba8b8541ff55', 2, false, false, '[{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}]', '{"type": "TotalError", "message": "the total is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_total", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "total", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_total\n    cart.total()\n  File \"shop/cart.py\", line 21, in total\n    raise TotalError(\"the total is wrong\")\nTotalError: the total is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 1, 4294967297, 'v2:3f81afe20c03b5d6', 2, false, false, '[{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}]', '{"type": "TaxError", "message": "the tax is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tax", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tax", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tax\n    cart.tax()\n  File \"shop/cart.py\", line 21, in tax\n    raise TaxError(\"the tax is wrong\")\nTaxError: the tax is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 2, 4294967297, 'v2:4808b72368340ea3', 2, false, false, '[{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}]', '{"type": "TipError", "message": "the tip is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tip", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tip", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tip\n    cart.tip()\n  File \"shop/cart.py\", line 21, in tip\n    raise TipError(\"the tip is wrong\")\nTipError: the tip is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 3, 4294967297, 'v2:ef30db7381a7f8ee', 2, false, false, '[{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}]', '{"type": "FeeError", "message": "the fee is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_fee", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "fee", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_fee\n    cart.fee()\n  File \"shop/cart.py\", line 21, in fee\n    raise FeeError(\"the fee is wrong\")\nFeeError: the fee is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 4, 4294967297, 'v2:663e09fd9a5e3066', 2, false, false, '[{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}]', '{"type": "LockError", "message": "the lock is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_lock", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "lock", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_lock\n    cart.lock()\n  File \"shop/cart.py\", line 21, in lock\n    raise LockError(\"the lock is wrong\")\nLockError: the lock is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 5, 4294967297, 'v2:71ffba90942e0b28', 2, false, false, '[{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}]', '{"type": "RateError", "message": "the rate is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_rate", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "rate", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_rate\n    cart.rate()\n  File \"shop/cart.py\", line 21, in rate\n    raise RateError(\"the rate is wrong\")\nRateError: the rate is wrong"}');


INSERT INTO public.ci_facts VALUES (4294967297, 'audience:2e38e77b22c314a449e91fafed92a438', '[false]', '2050-08-23 00:00:05.893561');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:0555debc8a6534944b0c566bdb92c2b7', '{"report": ":fbc0148be09ad583cb7ba3fe5565a6c4", "activity": ":d5d59ff82e4461dc65d3b3f4069c590e"}', '2026-04-01 00:00:09.07007');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:666aa17826ad39129d061f3c3467d1b7', '{"report": ":858b5208744fb80822ec47ad3e2361de", "activity": ":7610e4b1819cf6f991367da98d7e4b8b"}', '2026-04-01 00:00:09.669693');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:3912a1d67a34110e64fafba35d047a5c', '{"report": ":fbc0148be09ad583cb7ba3fe5565a6c4", "activity": ":f7c44656d26cdac011bd1cb540c416a8"}', '2026-04-01 00:00:10.198474');
INSERT INTO public.ci_facts VALUES (4294967297, 'test-sources:1051578bea4284c1f8b7bba2c20e2d3e', '{"tests/test_cart.py": "def test_total(): ...\n"}', '2026-01-31 00:00:22.522115');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:f6a3fd835d04076c9bfe018c2058f50e', '["tests/test_cart.py", false]', '2026-04-01 00:00:22.570036');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:bd437451850de0c6913c94f24196b727', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:22.679166');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:262297deee63a716e45b2fc406c7f2b0', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:22.679605');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:60718ac680ad2aac23ef888b03c2935b', '"http://127.0.0.1:40703/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:22.898803');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:cde8cbdd8485892e29570e1b54b4c63e', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:23.074003');
INSERT INTO public.ci_facts VALUES (4294967297, 'path:9810d5c407fd297e6cfaac6aad8ed6fe', '"shop/cart.py"', '2026-01-08 00:00:23.140006');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:3af5d6e7f9476d9d4e87dbae192b6385', '{"report": ":313851cee5a711c304ddd9e97564f8b6", "activity": ":d7c2efc971f5f9b159a36d9a42770802"}', '2026-04-01 00:00:47.585832');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:f14d7ea240c09c2e873e4513435949fd', '["tests/test_cart.py", true]', '2026-04-01 00:00:15.251551');
INSERT INTO public.ci_facts VALUES (4294967297, 'path:34a0aa5862e14fc5fef124c76eadd6fc', '"tests/test_cart.py"', '2026-01-08 00:00:23.459206');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:24a6ade6d35f1e5ecc7a2982ec631d08', '{"report": ":561d9dfcdfb4aaae7dadac22d9981d78", "activity": ":5b30752135bc428557e61776a4d657bc"}', '2026-04-01 00:00:28.602346');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:571032c240e98fcb6ad123823e2c2d0a', '{"candidates": [{"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "confidence": "weak", "reasons": [{"wording": "it is the repository''s first commit", "names": []}], "ruled_out": true, "author": null}], "complete": true}', '2026-01-08 00:00:26.344133');
INSERT INTO public.ci_facts VALUES (4294967297, 'home:053053caf6cfd9ee151bfbc3ceb4ca8f', '"tests/test_cart.py"', '2026-04-01 00:00:15.465585');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:54e3b47ad9dbf2b62a56740c970bd0e5', '["tests/test_cart.py", true]', '2026-04-01 00:00:15.488849');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:815f2915c7a6fba54929c25e7ff5c3f3', '"http://127.0.0.1:40703/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:27.567059');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:0e8e554864007a9b67fb09e85126402d', '["tests/test_cart.py", false]', '2026-04-01 00:00:30.669121');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:4079e4af87d7d813c698db35d58eab6f', '{"report": ":fbc0148be09ad583cb7ba3fe5565a6c4", "activity": ":1726452ac8f5350397f429e3372991ba"}', '2026-04-01 00:00:29.325642');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:8dd85c2123d1bca7c4d4cf72a69d967c', '["tests/test_cart.py", false]', '2026-04-01 00:00:29.785605');
INSERT INTO public.ci_facts VALUES (4294967297, 'depth:3ba892d8fddb1c240352f3ed2aba28a7', '{"builds": 50, "back_to": null}', '2026-01-02 00:00:29.843684');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:d11bb499875c803a6d3119190d7efce8', '["tests/test_cart.py", false]', '2026-04-01 00:00:32.388241');
INSERT INTO public.ci_facts VALUES (4294967297, 'polled:2e38e77b22c314a449e91fafed92a438', '"2026-01-01T00:02:18.556744+00:00"', '2026-04-01 00:02:18.876002');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:28cb03b06c288e88c6a880eeba293bf9', '{"report": ":497a5e8344124c417d53e4c4f5fc1700", "activity": ":c8e7e5d849f02353ec3a67c7ac5335ea"}', '2026-04-01 00:00:47.366259');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:8c98d396d4e298913f14ad3186e933dc', '{"report": ":c3a392b943113630f6a4fcc9e1f10639", "activity": ":7cd4b6e9fc2728cca987c8d8409f1430"}', '2026-04-01 00:00:48.892616');
INSERT INTO public.ci_facts VALUES (4294967297, 'surveyed:2e38e77b22c314a449e91fafed92a438', 'true', '2026-04-01 00:00:19.376965');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:f45f62a231afa1911c4e32d694395d04', '["tests/test_cart.py", false]', '2026-04-01 00:00:21.576272');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:a6131cbb221fbfcda1310c083d78fadc', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:21.761594');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:19b62b7ab05ebc664148efc195062729', '["tests/test_cart.py", false]', '2026-04-01 00:00:21.975931');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:361c7b71a591d3c495b0bf343e5a7ee3', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:22.021519');
INSERT INTO public.ci_facts VALUES (4294967297, 'commit-change:ea4607a87e67069a1b60f7957bc9f70f', '{"candidate": {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}, "files": [{"path": "shop/cart.py", "status": "modified", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+# 2", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}', '2026-01-31 00:00:22.12912');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:de8463a95391318ff73a452b19d96ad6', '["tests/test_cart.py", false]', '2026-04-01 00:00:22.185772');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:c873e4441d8d1ab4766860856fa69ccb', '["tests/test_cart.py", false]', '2026-04-01 00:00:22.201494');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:b37e5eeca07d9b05135527e132ec2c2a', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:22.24265');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:cfba303fae08ba0acca8e06a765ad44a', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:22.257172');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:72589cbf0b042b87c8566fa0ba856c81', '["tests/test_cart.py", false]', '2026-04-01 00:00:22.972299');
INSERT INTO public.ci_facts VALUES (4294967297, 'commit-change:83dac621a9f233f69725e882e67571bc', '{"candidate": {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, "files": [{"path": ".github/ci-sheriff.yml", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+dry_run: false", "previous_path": null}, {"path": "shop/__init__.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "shop/cart.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "tests/test_cart.py", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+def test_total(): ...", "previous_path": null}], "reverts": false, "is_root": true, "whole": true}', '2026-01-31 00:00:24.862593');
INSERT INTO public.ci_facts VALUES (4294967297, 'commit-change:13561b678d18231621b30834c785bf31', '{"candidate": {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, "files": [{"path": "src/counter.txt", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+4294967302", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}', '2026-01-31 00:00:26.111616');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:151c5ba428e75f80b885d5744ebf7932', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:34.469976');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:66831ccb7408211f30b23ea4cb5c1c7a', '"http://127.0.0.1:40703/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:37.045307');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:9f9ff2ebddcfa5afc2ec635d7d2b7e18', '"http://127.0.0.1:40703/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:47.402648');
INSERT INTO public.ci_facts VALUES (4294967297, 'exists:7f46a304edc8e1e216b5a5671445ab66', 'true', '2026-04-01 00:00:55.096167');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:af065a36650aeda2cafd8c1938b447bf', '"http://127.0.0.1:40703/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:57.310263');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:8c98d396d4e298913f14ad3186e933dc', '{"digest": "5145c47d398ac3b937809f75f05ec51b", "at": "2026-01-01T00:02:04.690216Z"}', '2026-04-01 00:02:07.540888');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:666aa17826ad39129d061f3c3467d1b7', '{"digest": "72ac0e6d86ecfb6ac1310f5c3a9861e1", "at": "2026-01-01T00:02:04.689052Z"}', '2026-04-01 00:02:07.896214');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:82f751adcda56d917b5d2c6ea26a7353', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:29.869227');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:da21eb4fdc73ed4490d9d895c3feed98', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:35.472248');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:45103468a9754c28676107c68aec40d1', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:43.382333');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:a2f95542e189e77d1eeb8d6d6f8a3bc6', '"http://127.0.0.1:40703/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:44.682349');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:fa873628ea9f0e9db1e95ea451689189', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:47.289501');
INSERT INTO public.ci_facts VALUES (4294967297, 'link:4c8e91984bf2547c6f1c8b65d515d41f', '{"build": {"provider": "actions", "pipeline": ".github/workflows/ci.yml", "number": 4294967308}, "jobs": ["4294967309"]}', '2026-04-01 00:00:47.702134');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:24a6ade6d35f1e5ecc7a2982ec631d08', '{"digest": "2b7e5c9cafda3a2226436a62ca0a4b58", "at": "2026-01-01T00:02:05.353141Z"}', '2026-04-01 00:02:08.083271');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:3623a2e9858c067d563fa6b3354b7a70', '{"digest": "792084f4a372bd19cd0343be05889f4c", "at": "2026-01-01T00:02:08.235282Z"}', '2026-04-01 00:02:11.499959');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:a1c54aa9e7f0bca212721771af491edc', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:30.914648');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:bd752a759caf620aa6a993d08515e7d3', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:33.642006');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:a9c9586c2ea86cdf8695bd03c95e8963', '["tests/test_cart.py", false]', '2026-04-01 00:00:34.125587');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:84b5e97d17ab2bfd4c7d8f5dd35b6552', '["tests/test_cart.py", false]', '2026-04-01 00:00:34.860003');
INSERT INTO public.ci_facts VALUES (4294967297, 'definition:e7196904515f60215ec103bb0fc82c6f', '{"found": false, "path": "tests/test_cart.py", "guards": "e4a6a0577479b2b4", "marks": [], "parameters": [], "conditional": false, "opaque": false, "inversions": 0, "retries": 0, "cases": 1, "others_skipping": 0, "others_plain": 1, "exclusions": 0, "configuration": "4f851d0b7f27ba22", "ignored": 0, "choice": 0}', '2026-04-01 00:00:35.032827');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:1285d671002ad5687d4a13b40f30c679', '["tests/test_cart.py", false]', '2026-04-01 00:00:35.318305');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:3623a2e9858c067d563fa6b3354b7a70', '{"report": ":7fdc592ee2f437c4a75f1d048d0b97bc", "activity": ":1bd20839c21569da5db4d16629c8e744"}', '2026-04-01 00:00:46.786222');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:9adf4f6ed8c6bf8c401cb7df505b0de8', '["tests/test_cart.py", false]', '2026-04-01 00:00:54.890579');
INSERT INTO public.ci_facts VALUES (4294967297, 'found:2e5dd305fe299ade76ee23ebfab75b9a', '["tests/test_cart.py", false]', '2026-04-01 00:00:55.021705');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:c19c0c646b7bbdb70d9c40f12f57f6ac', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:56.946373');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:28cb03b06c288e88c6a880eeba293bf9', '{"digest": "1849a7c41d850a37f42c53f8e8080fb5", "at": "2026-01-01T00:02:03.552894Z"}', '2026-04-01 00:02:07.01666');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:4783bb1806f8f9210243f98a0a08cea3', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:36.936167');
INSERT INTO public.ci_facts VALUES (4294967297, 'change:7f46a304edc8e1e216b5a5671445ab66', '[{"path": "tests/test_cart.py", "status": "added", "previous_path": null}, null]', '2026-04-01 00:00:55.246911');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:3912a1d67a34110e64fafba35d047a5c', '{"digest": "7e280ca5cfed159525aa49214b627e3e", "at": "2026-01-01T00:02:04.240639Z"}', '2026-04-01 00:02:05.195253');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:0555debc8a6534944b0c566bdb92c2b7', '{"digest": "2cd4797defd47e4dd481155c7ea614bd", "at": "2026-01-01T00:02:03.915179Z"}', '2026-04-01 00:02:07.204941');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:4079e4af87d7d813c698db35d58eab6f', '{"digest": "48a1e46c1bd5c534001beddc245fab44", "at": "2026-01-01T00:02:04.203669Z"}', '2026-04-01 00:02:07.307372');
INSERT INTO public.ci_facts VALUES (4294967297, 'checked:6fd93f706bb5fdabca59b7e431f58259', '{"report": ":f3bcf302eacab3d18dbf3fc8c3bc33c4", "activity": ":0fe726b74817a92eb713157550b2b8e9"}', '2026-04-01 00:02:08.455722');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:3af5d6e7f9476d9d4e87dbae192b6385', '{"digest": "050ebff4d654b4105ad5b8b10b71d13c", "at": "2026-01-01T00:02:05.600266Z"}', '2026-04-01 00:02:08.456243');
INSERT INTO public.ci_facts VALUES (4294967297, 'thread:6fd93f706bb5fdabca59b7e431f58259', '{"digest": "90cb5aae187ba54ed5ef6003d496ac5d", "at": "2026-01-01T00:02:07.841002Z"}', '2026-04-01 00:02:09.108117');
INSERT INTO public.ci_facts VALUES (4294967297, 'walked:2e38e77b22c314a449e91fafed92a438', '{"newest": "2026-01-01T00:00:31Z", "gap": null}', '2026-04-01 00:02:18.830709');
INSERT INTO public.ci_facts VALUES (4294967297, 'caught-up:2e38e77b22c314a449e91fafed92a438', '{"pipelines": [], "answered": ["actions", "buildkite"]}', '2026-04-01 00:02:18.830709');


INSERT INTO public.ci_job_keys VALUES (1, 4294967297, '.github/workflows/ci.yml', 'tests', '{"last_run_at": "2026-01-01T00:00:31Z", "triggers": ["push"]}', 0);


INSERT INTO public.ci_jobs VALUES (2, 4294967297, 2, 1, '4294967309', 'failed', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309', 1, 0, 1, '2026-01-01 00:00:08', NULL, '[["Run tests", "failed"]]', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:09.82003', '{"passed": 0, "failed": 6, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false, '{"steps": [{}, {"command": "tests", "failed": true}], "places": [{"step": 1, "counts": {"failed": 6}, "failed": true}]}');
INSERT INTO public.ci_jobs VALUES (4, 4294967297, 4, 1, '4294967350', 'passed', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350', 1, 0, 1, '2026-01-01 00:00:31', NULL, '[["Run tests", "passed"]]', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:13.26898', '{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false, '{"steps": [{}, {"command": "tests"}], "places": [{"step": 1, "counts": {"passed": 4}}]}');
INSERT INTO public.ci_jobs VALUES (1, 4294967297, 1, 1, '4294967306', 'passed', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967305/job/4294967306', 1, 0, 1, '2026-01-01 00:00:05', NULL, '[["Run tests", "passed"]]', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:13.332213', '{"passed": 6, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false, '{"steps": [{}, {"command": "tests"}], "places": [{"step": 1, "counts": {"passed": 6}}]}');
INSERT INTO public.ci_jobs VALUES (3, 4294967297, 3, 1, '4294967346', 'passed', 'http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346', 1, 0, 1, '2026-01-01 00:00:28', NULL, '[["Run tests", "passed"]]', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:13.331868', '{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false, '{"steps": [{}, {"command": "tests"}], "places": [{"step": 1, "counts": {"passed": 4}}]}');


INSERT INTO public.ci_outcomes VALUES (1, 2, 4294967297, 5, '0');
INSERT INTO public.ci_outcomes VALUES (2, 2, 4294967297, 5, '0');
INSERT INTO public.ci_outcomes VALUES (3, 2, 4294967297, 5, '0');
INSERT INTO public.ci_outcomes VALUES (4, 2, 4294967297, 5, '0');
INSERT INTO public.ci_outcomes VALUES (5, 2, 4294967297, 5, '0');
INSERT INTO public.ci_outcomes VALUES (6, 2, 4294967297, 5, '0');
INSERT INTO public.ci_outcomes VALUES (2, 4, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (3, 4, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (4, 4, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (5, 4, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (1, 1, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (2, 1, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (3, 1, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (4, 1, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (5, 1, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (6, 1, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (2, 3, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (3, 3, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (4, 3, 4294967297, 0, '0');
INSERT INTO public.ci_outcomes VALUES (5, 3, 4294967297, 0, '0');


INSERT INTO public.ci_reports VALUES (2, 4294967297, '{"report": {"tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "causes": [{"type": "TotalError", "message": "the total is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_total", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "total", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_total\n    cart.total()\n  File \"shop/cart.py\", line 21, in total\n    raise TotalError(\"the total is wrong\")\nTotalError: the total is wrong"}, {"type": "TaxError", "message": "the tax is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tax", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tax", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tax\n    cart.tax()\n  File \"shop/cart.py\", line 21, in tax\n    raise TaxError(\"the tax is wrong\")\nTaxError: the tax is wrong"}, {"type": "TipError", "message": "the tip is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tip", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tip", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tip\n    cart.tip()\n  File \"shop/cart.py\", line 21, in tip\n    raise TipError(\"the tip is wrong\")\nTipError: the tip is wrong"}, {"type": "FeeError", "message": "the fee is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_fee", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "fee", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_fee\n    cart.fee()\n  File \"shop/cart.py\", line 21, in fee\n    raise FeeError(\"the fee is wrong\")\nFeeError: the fee is wrong"}, {"type": "LockError", "message": "the lock is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_lock", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "lock", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_lock\n    cart.lock()\n  File \"shop/cart.py\", line 21, in lock\n    raise LockError(\"the lock is wrong\")\nLockError: the lock is wrong"}, {"type": "RateError", "message": "the rate is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_rate", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "rate", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_rate\n    cart.rate()\n  File \"shop/cart.py\", line 21, in rate\n    raise RateError(\"the rate is wrong\")\nRateError: the rate is wrong"}], "counts": {"failed": 6}, "names_passes": true}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "outcomes": ["failed", "failed", "failed", "failed", "failed", "failed"]}');


INSERT INTO public.ci_tests VALUES (1, 4294967297, 4021334061805668693, -7668344199446987019, 'tests/test_cart.py::test_total', 'tests/test_cart.py', 'test_total', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (2, 4294967297, -3858714786809966972, -663935522351771324, 'tests/test_cart.py::test_tax', 'tests/test_cart.py', 'test_tax', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (3, 4294967297, 3147259705905893337, 8957895641376006391, 'tests/test_cart.py::test_tip', 'tests/test_cart.py', 'test_tip', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (4, 4294967297, 7293440361495504069, -7158773684571888875, 'tests/test_cart.py::test_fee', 'tests/test_cart.py', 'test_fee', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (5, 4294967297, 5742338390091823277, -6633955902643730974, 'tests/test_cart.py::test_lock', 'tests/test_cart.py', 'test_lock', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (6, 4294967297, 519718555121088560, -6001581211919239576, 'tests/test_cart.py::test_rate', 'tests/test_cart.py', 'test_rate', NULL, NULL, 'pytest');


INSERT INTO public.command_ledger VALUES (4294967297, 10, 4294967332, NULL, NULL, NULL, NULL, false);
INSERT INTO public.command_ledger VALUES (4294967297, 4, 4294967337, 'maintainer', 3, NULL, '2026-01-01 00:00:29.093533', false);
INSERT INTO public.command_ledger VALUES (4294967297, 7, 4294967341, 'maintainer', 3, NULL, '2026-01-01 00:00:34.543896', false);
INSERT INTO public.command_ledger VALUES (4294967297, 3, 4294967335, 'maintainer', 3, NULL, '2026-01-01 00:00:35.214247', false);
INSERT INTO public.command_ledger VALUES (4294967297, 5, 4294967339, 'maintainer', 3, NULL, '2026-01-01 00:00:34.789899', false);
INSERT INTO public.command_ledger VALUES (4294967297, 6, 4294967340, 'maintainer', 3, NULL, '2026-01-01 00:00:50.067548', false);


INSERT INTO public.command_states VALUES (4294967297, 2, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 1, "listed_at": "2026-01-01T00:01:52Z"}');
INSERT INTO public.command_states VALUES (4294967297, 10, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:34Z"}');
INSERT INTO public.command_states VALUES (4294967297, 5, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": {"value": true, "by": "maintainer"}, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": {"at": "2026-01-01T00:00:23Z", "last_event_id": 4294967321}, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:45Z"}');
INSERT INTO public.command_states VALUES (4294967297, 7, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": {"value": true, "by": "maintainer"}, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": {"at": "2026-01-01T00:00:25Z", "last_event_id": 4294967325}, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:47Z"}');
INSERT INTO public.command_states VALUES (4294967297, 3, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:48Z"}');
INSERT INTO public.command_states VALUES (4294967297, 1, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 1, "listed_at": "2026-01-01T00:01:49Z"}');
INSERT INTO public.command_states VALUES (4294967297, 9, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 0, "listed_at": "2026-01-01T00:00:18Z"}');
INSERT INTO public.command_states VALUES (4294967297, 4, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:00:58Z"}');
INSERT INTO public.command_states VALUES (4294967297, 8, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:30Z"}');
INSERT INTO public.command_states VALUES (4294967297, 6, '{"overrides": {"tracked_tests": [{"value": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}, "by": "maintainer"}], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": [], "comments_read": 2, "listed_at": "2026-01-01T00:01:50Z"}');


INSERT INTO public.decisions VALUES (1, 4294967297, 4, '2026-01-01 00:00:21.540278', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (2, 4294967297, 4, '2026-01-01 00:00:21.540278', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (3, 4294967297, 4, '2026-01-01 00:00:21.540278', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO public.decisions VALUES (4, 4294967297, 4, '2026-01-01 00:00:21.540278', 'overrides', '**Overrides:**
- `maintainer` closed this in favour of #1.');
INSERT INTO public.decisions VALUES (5, 4294967297, 4, '2026-01-01 00:00:21.540278', 'state', '**Closed as a duplicate,** on command.');
INSERT INTO public.decisions VALUES (6, 4294967297, 2, '2026-01-01 00:00:28.678126', 'labels', 'Added `possible-duplicate`.');
INSERT INTO public.decisions VALUES (7, 4294967297, 2, '2026-01-01 00:00:28.678126', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (8, 4294967297, 2, '2026-01-01 00:00:28.678126', 'duplicates', '**Same signature:** #1, #3. **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (9, 4294967297, 2, '2026-01-01 00:00:28.678126', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (10, 4294967297, 2, '2026-01-01 00:00:28.678126', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO public.decisions VALUES (11, 4294967297, 1, '2026-01-01 00:00:32.254091', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (12, 4294967297, 1, '2026-01-01 00:00:32.254091', 'duplicates', '**Same signature:** #2. **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (13, 4294967297, 1, '2026-01-01 00:00:32.254091', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (14, 4294967297, 1, '2026-01-01 00:00:32.254091', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO public.decisions VALUES (15, 4294967297, 1, '2026-01-01 00:00:32.254091', 'overrides', '**Overrides:**
- `maintainer` said that issue 3 is not the same.
- `maintainer` closed #4 as a duplicate, so its tests count here.');
INSERT INTO public.decisions VALUES (16, 4294967297, 3, '2026-01-01 00:00:35.214247', 'labels', 'Added `possible-duplicate`.');
INSERT INTO public.decisions VALUES (17, 4294967297, 7, '2026-01-01 00:00:34.543896', 'labels', 'Added `flaky`. Added `sheriff:verifying`.');
INSERT INTO public.decisions VALUES (18, 4294967297, 3, '2026-01-01 00:00:35.214247', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (19, 4294967297, 3, '2026-01-01 00:00:35.214247', 'duplicates', '**Same signature:** #2. **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (20, 4294967297, 3, '2026-01-01 00:00:35.214247', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (21, 4294967297, 3, '2026-01-01 00:00:35.214247', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO public.decisions VALUES (22, 4294967297, 3, '2026-01-01 00:00:35.214247', 'overrides', '**Overrides:**
- `maintainer` said that issue 1 is not the same.');
INSERT INTO public.decisions VALUES (23, 4294967297, 7, '2026-01-01 00:00:34.543896', 'cause', '**`FeeError: the fee is wrong`**
in `fee`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (24, 4294967297, 7, '2026-01-01 00:00:34.543896', 'suspects', '**No suspect** among 3 commits up to the [first failure](http://127.0.0.1:40703/acme/shop/commits/a1bdf1714766ab5cdff9a405b316fc316616d3d4). The evidence is too weak to single one out. The test is flaky, so this range reaches further back and is uncertain.');
INSERT INTO public.decisions VALUES (25, 4294967297, 7, '2026-01-01 00:00:34.543896', 'status', '**Closes after 10 passes on main:** 2 so far ([eb769d6](http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350)). It counts as flaky because it is marked as flaky, so it needs a long streak.');
INSERT INTO public.decisions VALUES (26, 4294967297, 7, '2026-01-01 00:00:34.543896', 'overrides', '**Overrides:**
- `maintainer` marked this as flaky.');
INSERT INTO public.decisions VALUES (27, 4294967297, 5, '2026-01-01 00:00:34.789899', 'cause', '**`TaxError: the tax is wrong`**
in `tax`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (28, 4294967297, 5, '2026-01-01 00:00:34.789899', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (29, 4294967297, 5, '2026-01-01 00:00:34.789899', 'status', '**Stays open.** It is on hold. Comment `/sheriff unhold` to let it close. Passes on main: 2 of 2 ([eb769d6](http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO public.decisions VALUES (30, 4294967297, 5, '2026-01-01 00:00:34.789899', 'overrides', '**Overrides:**
- `maintainer` put this on hold.');
INSERT INTO public.decisions VALUES (31, 4294967297, 6, '2026-01-01 00:00:50.067548', 'cause', '**`TipError: the tip is wrong`**
in `tip`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (32, 4294967297, 6, '2026-01-01 00:00:50.067548', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (33, 4294967297, 6, '2026-01-01 00:00:50.067548', 'status', '**Closes after 2 passes of each on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.');
INSERT INTO public.decisions VALUES (34, 4294967297, 6, '2026-01-01 00:00:50.067548', 'overrides', '**Overrides:**
- `maintainer` added `tests/test_cart.py::test_total`.');
INSERT INTO public.decisions VALUES (35, 4294967297, 8, '2026-01-01 00:00:56.476988', 'cause', '**`LockError: the lock is wrong`**
in `lock`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (36, 4294967297, 8, '2026-01-01 00:00:56.476988', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (37, 4294967297, 8, '2026-01-01 00:00:56.476988', 'status', '**Passing on main:** 2 passes ([eb769d6](http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO public.decisions VALUES (38, 4294967297, 8, '2026-01-01 00:00:56.476988', 'state', '**Closing: this passes on main.**
- Passed on [eb769d6](http://127.0.0.1:40703/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:40703/acme/shop/actions/runs/4294967349/job/4294967350), after last failing on [a1bdf17](http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309): `tests/test_cart.py::test_lock` in `tests`

If this is wrong, reopen it: it then stays open until it has failed again.');
INSERT INTO public.decisions VALUES (44, 4294967297, 7, '2026-01-01 00:01:11.587226', 'duplicates', '**Related:** #10 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (45, 4294967297, 3, '2026-01-01 00:01:12.198486', 'duplicates', '**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (47, 4294967297, 6, '2026-01-01 00:01:13.754357', 'duplicates', '**Related:** #10 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (49, 4294967297, 10, '2026-01-01 00:01:21.078012', 'duplicates', '**Related:** #1 (only some of the errors are the same), #2 (only some of the errors are the same), #3 (only some of the errors are the same), #5 (only some of the errors are the same), #6 (only some of the errors are the same), #7 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (39, 4294967297, 10, '2026-01-01 00:00:56.51326', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_total`, read from [the log](http://127.0.0.1:40703/acme/shop/actions/runs/4294967308/job/4294967309)

**Also failing:**
- `TaxError: the tax is wrong` in `tax`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tax`
- `TipError: the tip is wrong` in `tip`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tip`
- `FeeError: the fee is wrong` in `fee`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_fee`
- `LockError: the lock is wrong` in `lock`, [`shop/cart.py:21`](http://127.0.0.1:40703/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_lock`
- … and 1 more');
INSERT INTO public.decisions VALUES (40, 4294967297, 10, '2026-01-01 00:00:56.51326', 'duplicates', '**Related:** #1 (only some of the errors are the same), #2 (only some of the errors are the same), #3 (only some of the errors are the same), #5 (only some of the errors are the same), #6 (only some of the errors are the same), #7 (only some of the errors are the same), #8 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (41, 4294967297, 10, '2026-01-01 00:00:56.51326', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:40703/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:40703/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (42, 4294967297, 10, '2026-01-01 00:00:56.51326', 'status', '**Closes after 2 passes of each on main:** none so far.
- The latest log lists what ran, and `tests/test_cart.py::test_total` in `tests` is not among it.
- The latest log lists what ran, and `tests/test_cart.py::test_rate` in `tests` is not among it.');
INSERT INTO public.decisions VALUES (43, 4294967297, 5, '2026-01-01 00:01:11.475928', 'duplicates', '**Related:** #10 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (46, 4294967297, 1, '2026-01-01 00:01:12.260207', 'duplicates', '**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (48, 4294967297, 2, '2026-01-01 00:01:15.034212', 'duplicates', '**Same signature:** #1, #3. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');


INSERT INTO public.deliveries VALUES ('e888beb5-a257-4071-89b9-34b8e1619f58', '2e2b24888b97b8207b16641ed5e49d9e', '2026-12-31 18:31:03.181057');
INSERT INTO public.deliveries VALUES ('e888beb5-a257-4071-89b9-34b8e1619f58', '237cdf5143515eef5156766af9c2d3b6', '2026-12-31 18:31:03.181514');
INSERT INTO public.deliveries VALUES ('87138277-7061-4c51-93e5-f13501b3a7bb', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:31:03.285254');
INSERT INTO public.deliveries VALUES ('b37f3981-3ec1-43fc-a126-e186d45dd110', 'd324845570caa1f2bf0f4410dec6552e', '2026-12-31 18:31:03.368346');
INSERT INTO public.deliveries VALUES ('3733075f-ce54-45ec-a9ff-0e45277240d8', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:31:03.467405');
INSERT INTO public.deliveries VALUES ('c7e8d913-3677-47d4-9944-ff7a07b8a253', '89c5c56fb642a9acb2c885262774ab2f', '2026-12-31 18:31:03.539113');
INSERT INTO public.deliveries VALUES ('745a95a7-b273-42a5-b5e5-a023684f4332', 'b057d53e74696cb377f5d7fae1122d5f', '2026-12-31 18:31:03.782188');
INSERT INTO public.deliveries VALUES ('e75b0e72-b92d-4339-ad0e-68cd0a6310f6', 'b057d53e74696cb377f5d7fae1122d5f', '2026-12-31 18:31:03.925252');
INSERT INTO public.deliveries VALUES ('ee33feeb-7ca9-45cc-bc1b-9f542d74f846', '9af0518911f1e1badf130b78e4cc3fce', '2026-12-31 18:31:04.091811');
INSERT INTO public.deliveries VALUES ('18985535-a864-4998-80e4-d056b4823e80', '9af0518911f1e1badf130b78e4cc3fce', '2026-12-31 18:31:04.250696');
INSERT INTO public.deliveries VALUES ('05547a9f-6c93-4e14-8d9b-2854adf7e58b', '0aca8f6bd06053dc0dc007a2db639ea7', '2026-12-31 18:31:04.34067');
INSERT INTO public.deliveries VALUES ('d7a7d098-24c3-4c27-80fa-d0d6a8410119', '0aca8f6bd06053dc0dc007a2db639ea7', '2026-12-31 18:31:04.522943');
INSERT INTO public.deliveries VALUES ('a1cb5fcd-5658-42d0-a60f-fec41ad5a329', 'f14d8f9bdcd7b21e060937c980a88f63', '2026-12-31 18:31:04.680606');
INSERT INTO public.deliveries VALUES ('49e04663-74ad-4f29-8530-832ef1a16e0c', 'f14d8f9bdcd7b21e060937c980a88f63', '2026-12-31 18:31:05.120129');
INSERT INTO public.deliveries VALUES ('eb773d35-5b5c-4c17-9f6b-7275f2931ea1', 'fdceba1f4867adaf7924eef05b750ef5', '2026-12-31 18:31:05.327558');
INSERT INTO public.deliveries VALUES ('0bc6e0b0-2869-4173-9aab-db8180f28d5c', 'fdceba1f4867adaf7924eef05b750ef5', '2026-12-31 18:31:05.606513');
INSERT INTO public.deliveries VALUES ('2d079ce6-2945-4c2a-953c-e4f9a2b80a63', '6ddb3b36d361b7300401ef19e05c6f52', '2026-12-31 18:31:07.613408');
INSERT INTO public.deliveries VALUES ('83a07091-2bd9-4c8b-9c43-380cf9ec1c57', '6ddb3b36d361b7300401ef19e05c6f52', '2026-12-31 18:31:07.944484');
INSERT INTO public.deliveries VALUES ('ad846e44-a1c5-4065-9025-e8b5d77dc8b0', '2fda815d8361c478225c711b9d194a17', '2026-12-31 18:31:08.333844');
INSERT INTO public.deliveries VALUES ('9854f286-06eb-4333-a935-a56be4803507', '2fda815d8361c478225c711b9d194a17', '2026-12-31 18:31:08.882757');
INSERT INTO public.deliveries VALUES ('0d8b3115-120c-4b60-bdc2-53f5729f28f8', '38fa4397d3937c6a183e122769381a27', '2026-12-31 18:31:09.110712');
INSERT INTO public.deliveries VALUES ('a92a47b8-a750-47d0-923d-15bed0f9264e', '38fa4397d3937c6a183e122769381a27', '2026-12-31 18:31:09.359078');
INSERT INTO public.deliveries VALUES ('f7da032f-6e7f-47cf-8122-781dc041e05a', '524a6800cd5ba41f0936a9564690dc15', '2026-12-31 18:31:09.452696');
INSERT INTO public.deliveries VALUES ('cc506da7-8c5f-43b9-a9c8-c0cbe9f151c7', '524a6800cd5ba41f0936a9564690dc15', '2026-12-31 18:31:09.740028');
INSERT INTO public.deliveries VALUES ('dd340a73-4aaf-4a6b-8c8c-224424347b21', '98a0006c36944da55a29818a4cbba5d1', '2026-12-31 18:31:10.201823');
INSERT INTO public.deliveries VALUES ('6841f4d8-6de2-45c3-a594-cc59611eb6c2', '98a0006c36944da55a29818a4cbba5d1', '2026-12-31 18:31:10.43945');
INSERT INTO public.deliveries VALUES ('8e6f1b45-6626-4480-9ee8-ea98d2003fd1', '98a0006c36944da55a29818a4cbba5d1', '2026-12-31 18:31:10.683814');
INSERT INTO public.deliveries VALUES ('4379502e-e8ce-4dd1-a7fe-81eff8e33f02', '0aca8f6bd06053dc0dc007a2db639ea7', '2026-12-31 18:31:10.892725');
INSERT INTO public.deliveries VALUES ('fe12eb24-c049-48c2-8380-ebd988adb179', 'f14d8f9bdcd7b21e060937c980a88f63', '2026-12-31 18:31:11.253936');
INSERT INTO public.deliveries VALUES ('6ba5d382-ea95-41d4-87b9-11f006f19bec', 'fdceba1f4867adaf7924eef05b750ef5', '2026-12-31 18:31:11.596822');
INSERT INTO public.deliveries VALUES ('92db3117-6b34-42b3-aa45-b260623edd39', '6ddb3b36d361b7300401ef19e05c6f52', '2026-12-31 18:31:11.811315');
INSERT INTO public.deliveries VALUES ('d36ce4b3-f98f-402b-9c0a-6358dc7163b7', '2fda815d8361c478225c711b9d194a17', '2026-12-31 18:31:11.969743');
INSERT INTO public.deliveries VALUES ('91291b29-8fc8-4d7e-b737-7ce803338022', '524a6800cd5ba41f0936a9564690dc15', '2026-12-31 18:31:12.127638');
INSERT INTO public.deliveries VALUES ('df3758b8-2e95-409a-8e6c-8b4f5455819d', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:31:12.255833');
INSERT INTO public.deliveries VALUES ('4370b31e-75a2-45ea-a60d-71b515ab3a7f', '348dc38dba126d77784e8119c387dcdf', '2026-12-31 18:31:12.538549');
INSERT INTO public.deliveries VALUES ('b355ea47-2362-4701-9162-1502499c9057', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:31:12.700331');
INSERT INTO public.deliveries VALUES ('1dd6ad6e-fa4b-4cd4-a7af-46759fde2f1d', 'd823942bea8bb6577401867d412ca333', '2026-12-31 18:31:12.852438');


INSERT INTO public.duplicate_marks VALUES (4294967297, 4, 1, 4294967311, 'maintainer', '2026-01-01 00:00:22', 4294967319, '{"tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}], "jobs": [], "seen_in": [], "needed_in": [], "guessed_in": []}');


INSERT INTO public.issue_keys VALUES (4294967297, 1, 'e:e0d249357bb20626', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 1, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 1, 't:428b1a2c5f555d50', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 7, 'e:75908e57f5f0c7f6', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 7, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 7, 't:175e8f58c3189d75', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 3, 'e:e0d249357bb20626', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 3, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 3, 't:428b1a2c5f555d50', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 2, 'e:e0d249357bb20626', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 2, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 2, 't:428b1a2c5f555d50', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 5, 'e:1e1d88b4b7831c1e', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 5, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 5, 't:0b5bfc871ecccbb0', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 6, 'e:3c641f8ec2a71aea', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 6, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 6, 't:6fcecd5ee5957ce7', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'e:1e1d88b4b7831c1e', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'e:21378bbdb8db28d3', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'e:3c641f8ec2a71aea', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'e:75908e57f5f0c7f6', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'e:b3c515b90718cca9', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'e:e0d249357bb20626', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 'j:29e7ae25a3cc3c30', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 't:0b5bfc871ecccbb0', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 't:175e8f58c3189d75', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 't:3c53eaaf10c1d71b', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 't:428b1a2c5f555d50', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 't:6fcecd5ee5957ce7', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 10, 't:a8c0fb8714de9331', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 4, 'e:e0d249357bb20626', '2026-01-01 00:00:59');
INSERT INTO public.issue_keys VALUES (4294967297, 4, 'f:4aca7ab017238a88', '2026-01-01 00:00:59');
INSERT INTO public.issue_keys VALUES (4294967297, 4, 't:428b1a2c5f555d50', '2026-01-01 00:00:59');
INSERT INTO public.issue_keys VALUES (4294967297, 8, 'e:21378bbdb8db28d3', '2026-01-01 00:01:33');
INSERT INTO public.issue_keys VALUES (4294967297, 8, 'f:4aca7ab017238a88', '2026-01-01 00:01:33');
INSERT INTO public.issue_keys VALUES (4294967297, 8, 't:3c53eaaf10c1d71b', '2026-01-01 00:01:33');
INSERT INTO public.issue_keys VALUES (4294967297, 9, 'e:b3c515b90718cca9', '2026-01-01 00:00:26');
INSERT INTO public.issue_keys VALUES (4294967297, 9, 'f:4aca7ab017238a88', '2026-01-01 00:00:26');
INSERT INTO public.issue_keys VALUES (4294967297, 9, 't:a8c0fb8714de9331', '2026-01-01 00:00:26');


INSERT INTO public.issue_pairs VALUES (4294967297, 1, 3, true, 'maintainer', 4294967335);
INSERT INTO public.issue_pairs VALUES (4294967297, 1, 4, false, 'maintainer', 4294967337);


INSERT INTO public.issues VALUES (4294967297, 2, 'test_total fails', '2026-01-01 00:00:11', true, NULL, NULL, false, 'v2:7931ba8b8541ff55', 2, '{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:11Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}', '{"digest": "55bea8285218496007fd268c7c36d205", "gist": "00dd569b66b36a6864cd8653b10b9732", "provisional": false}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 3, 'test_total fails', '2026-01-01 00:00:12', true, NULL, NULL, false, 'v2:7931ba8b8541ff55', 2, '{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:12Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}', '{"digest": "f02b61990c9535d9c58906d520697ab2", "gist": "230928653d054496e70e4eca3783f247", "provisional": false}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 5, 'test_tax fails', '2026-01-01 00:00:14', true, NULL, NULL, false, 'v2:3f81afe20c03b5d6', 2, '{"version": 2, "errors": [{"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:14Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}', '{"digest": "8e4a44684eb292b83f5481a058db918f", "gist": "cf3afdfff8d5ba6be962553a1cad2037", "provisional": false}', '2026-01-15 00:00:31');
INSERT INTO public.issues VALUES (4294967297, 6, 'test_tip fails', '2026-01-01 00:00:15', true, NULL, NULL, false, 'v2:4808b72368340ea3', 2, '{"version": 2, "errors": [{"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:15Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}', '{"digest": "fded17094a113b109750442afd26ce7e", "gist": "343e34aeb69c115af4fc3aa8407c769f", "provisional": false}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 10, 'Red', '2026-01-01 00:00:19', true, NULL, NULL, false, 'v2:7931ba8b8541ff55', 2, '{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}, {"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [1]}, {"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [2]}, {"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [3]}, {"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [4]}, {"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:19Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}, {"type": "TaxError", "text": "the tax is wrong", "signature": "v2:3f81afe20c03b5d6", "file": "shop/cart.py", "function": "tax", "tests": [1]}, {"type": "TipError", "text": "the tip is wrong", "signature": "v2:4808b72368340ea3", "file": "shop/cart.py", "function": "tip", "tests": [2]}, {"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [3]}, {"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [4]}, {"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}', '{"digest": "5a5936104184a0f2387d70898d230224", "gist": "0bd1854f6beab57bcad1817f6eec4f1e", "provisional": false}', '2026-01-01 06:01:34');
INSERT INTO public.issues VALUES (4294967297, 4, 'test_total fails', '2026-01-01 00:00:13', true, '2026-01-01 00:00:59', 'duplicate', true, 'v2:7931ba8b8541ff55', 2, '{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:13Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:21.540278Z"}, "notes": 1, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}}', '{"digest": "6b3935bb87a09182a1dd05fc17a98093", "gist": "711f98bf125e4698ccee03912f647c13", "provisional": false}', NULL);
INSERT INTO public.issues VALUES (4294967297, 1, 'test_total fails', '2026-01-01 00:00:10', true, NULL, NULL, false, 'v2:7931ba8b8541ff55', 2, '{"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:10Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "TotalError", "text": "the total is wrong", "signature": "v2:7931ba8b8541ff55", "file": "shop/cart.py", "function": "total", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}, "announced_open": true}', '{"digest": "f8dcf4bacb3fb98cf828081e3a48755d", "gist": "6b6c6c7b58d7f87e2d4d40046e84d3c5", "provisional": false}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 8, 'test_lock fails', '2026-01-01 00:00:17', true, '2026-01-01 00:01:33', 'completed', true, 'v2:663e09fd9a5e3066', 2, '{"version": 2, "errors": [{"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:17Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:56.476988Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closing_commit": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "notes": 1, "announced": {"version": 2, "errors": [{"type": "LockError", "text": "the lock is wrong", "signature": "v2:663e09fd9a5e3066", "file": "shop/cart.py", "function": "lock", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}}', '{"digest": "e2dc490ad4b2c675c4abe63091a99142", "gist": "54eaa9cf0ee68b5d87007051d84717f2", "provisional": false}', NULL);
INSERT INTO public.issues VALUES (4294967297, 7, 'test_fee fails', '2026-01-01 00:00:16', true, NULL, NULL, false, 'v2:ef30db7381a7f8ee', 2, '{"version": 2, "errors": [{"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": true, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:16Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "FeeError", "text": "the fee is wrong", "signature": "v2:ef30db7381a7f8ee", "file": "shop/cart.py", "function": "fee", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": true, "flaky_rate": null}, "announced_open": true}', '{"digest": "5fca2416840e5b1461fd5faabb5e0024", "gist": "3534af0ad434eba1473f12b008068837", "provisional": false}', '2026-01-15 00:00:31');
INSERT INTO public.issues VALUES (4294967297, 9, 'test_rate fails', '2026-01-01 00:00:18', true, '2026-01-01 00:00:26', 'not_planned', false, 'v2:71ffba90942e0b28', 2, '{"version": 2, "errors": [{"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}', '{"reported": {"at": "2026-01-01T00:00:18Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:26Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 2, "errors": [{"type": "RateError", "text": "the rate is wrong", "signature": "v2:71ffba90942e0b28", "file": "shop/cart.py", "function": "rate", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": [], "flaky": false, "flaky_rate": null}}', NULL, NULL);


INSERT INTO public.main_commits VALUES (4294967297, '44b8e9381ca11c1d9c854e1ba639544f9a9f3495', 1000001, NULL, false, 'Initial commit', '2026-01-01 00:00:02', '2026-01-01 00:00:06.250042', NULL);
INSERT INTO public.main_commits VALUES (4294967297, '0326c858f18669a9f078215c5089621ac223f08a', 1000002, '44b8e9381ca11c1d9c854e1ba639544f9a9f3495', false, 'Change something', '2026-01-01 00:00:04', '2026-01-01 00:00:06.250042', NULL);
INSERT INTO public.main_commits VALUES (4294967297, 'a1bdf1714766ab5cdff9a405b316fc316616d3d4', 1000003, '0326c858f18669a9f078215c5089621ac223f08a', false, 'Break the cart', '2026-01-01 00:00:07', '2026-01-01 00:00:06.250042', NULL);
INSERT INTO public.main_commits VALUES (4294967297, 'eb769d6b95bc0f299b49a9e31af29400ecfb261f', 1000004, 'a1bdf1714766ab5cdff9a405b316fc316616d3d4', false, 'Change something', '2026-01-01 00:00:27', '2026-01-01 00:00:06.250042', NULL);
INSERT INTO public.main_commits VALUES (4294967297, '8a51a29ee9f6182a212faa2dc2d0e795436c5152', 1000005, 'eb769d6b95bc0f299b49a9e31af29400ecfb261f', false, 'Change something', '2026-01-01 00:00:30', '2026-01-01 00:00:06.250042', NULL);


INSERT INTO public.mains VALUES (4294967297, '2026-01-01 00:02:18.691032');




INSERT INTO public.repositories VALUES (4294967297, 4294967301, 'acme/shop', 'acme/shop', 'main', false, false, 'http://127.0.0.1:40703/acme/shop', '2026-01-01 00:00:03', false, '{"label": "ci-failure", "title_patterns": [], "dry_run": false}', '2026-01-01 00:01:56.675623', NULL);


INSERT INTO public.rules_files VALUES (4294967297, 1, '\x6472795f72756e3a2066616c73650a', NULL, '\x6472795f72756e3a2066616c73650a', '2026-01-01 00:00:05.040719', true);


INSERT INTO public.storm_slots VALUES (4294967297, 'close', '4 0', '2026-01-01 00:00:23.787855');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '4 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:24.62371');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '2 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:30.899157');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '1 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:35.49825');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '7 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:37.383065');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '3 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:37.665143');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '5 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:40.045564');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '6 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:51.718965');
INSERT INTO public.storm_slots VALUES (4294967297, 'close', '8 0', '2026-01-01 00:00:57.302789');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '8 <!-- ci-sheriff:close 0 -->', '2026-01-01 00:00:57.302789');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '8 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:57.474196');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '10 <!-- ci-sheriff:triage -->', '2026-01-01 00:01:01.321496');


INSERT INTO public.watches VALUES (4294967297, 7, '{"subject": -1194166550116066239, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL);
INSERT INTO public.watches VALUES (4294967297, 8, '{"subject": 8223225215534771733, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}', 0, '2026-01-15 00:01:33');
INSERT INTO public.watches VALUES (4294967297, 6, '{"subject": 2323794692710247175, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL);
INSERT INTO public.watches VALUES (4294967297, 1, '{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2], "stale_at": "2026-01-15T00:00:08+00:00"}', 0, NULL);
INSERT INTO public.watches VALUES (4294967297, 10, '{"subject": 1306466352099141628, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL);
INSERT INTO public.watches VALUES (4294967297, 2, '{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2], "stale_at": "2026-01-15T00:00:08+00:00"}', 0, NULL);
INSERT INTO public.watches VALUES (4294967297, 3, '{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [1, 2], "stale_at": "2026-01-15T00:00:08+00:00"}', 0, NULL);
INSERT INTO public.watches VALUES (4294967297, 5, '{"subject": 2711399359833709122, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "kept": [2, 4], "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL);


SELECT pg_catalog.setval('public.ci_builds_id_seq', 9, true);


SELECT pg_catalog.setval('public.ci_job_keys_id_seq', 1, true);


SELECT pg_catalog.setval('public.ci_jobs_id_seq', 4, true);


SELECT pg_catalog.setval('public.ci_tests_id_seq', 6, true);


SELECT pg_catalog.setval('public.decisions_id_seq', 49, true);


ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY public.bisect_starts
    ADD CONSTRAINT pk_bisect_starts PRIMARY KEY (repo_id, number, sha);


ALTER TABLE ONLY public.bisects
    ADD CONSTRAINT pk_bisects PRIMARY KEY (repo_id, number);


ALTER TABLE ONLY public.board_cards
    ADD CONSTRAINT pk_board_cards PRIMARY KEY (repo_id, number);


ALTER TABLE ONLY public.buildkite_pipelines
    ADD CONSTRAINT pk_buildkite_pipelines PRIMARY KEY (repo_id, pipeline);


ALTER TABLE ONLY public.chores
    ADD CONSTRAINT pk_chores PRIMARY KEY (name);


ALTER TABLE ONLY public.ci_bisect_runs
    ADD CONSTRAINT pk_ci_bisect_runs PRIMARY KEY (build_id, key_id);


ALTER TABLE ONLY public.ci_builds
    ADD CONSTRAINT pk_ci_builds PRIMARY KEY (id);


ALTER TABLE ONLY public.ci_causes
    ADD CONSTRAINT pk_ci_causes PRIMARY KEY (job_id, ordinal);


ALTER TABLE ONLY public.ci_facts
    ADD CONSTRAINT pk_ci_facts PRIMARY KEY (repo_id, key);


ALTER TABLE ONLY public.ci_job_keys
    ADD CONSTRAINT pk_ci_job_keys PRIMARY KEY (id);


ALTER TABLE ONLY public.ci_jobs
    ADD CONSTRAINT pk_ci_jobs PRIMARY KEY (id);


ALTER TABLE ONLY public.ci_outcomes
    ADD CONSTRAINT pk_ci_outcomes PRIMARY KEY (test_id, job_id);


ALTER TABLE ONLY public.ci_reports
    ADD CONSTRAINT pk_ci_reports PRIMARY KEY (job_id);


ALTER TABLE ONLY public.ci_tests
    ADD CONSTRAINT pk_ci_tests PRIMARY KEY (id);


ALTER TABLE ONLY public.command_ledger
    ADD CONSTRAINT pk_command_ledger PRIMARY KEY (repo_id, number, comment_id);


ALTER TABLE ONLY public.command_states
    ADD CONSTRAINT pk_command_states PRIMARY KEY (repo_id, number);


ALTER TABLE ONLY public.decisions
    ADD CONSTRAINT pk_decisions PRIMARY KEY (id);


ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT pk_deliveries PRIMARY KEY (id, digest);


ALTER TABLE ONLY public.duplicate_marks
    ADD CONSTRAINT pk_duplicate_marks PRIMARY KEY (repo_id, number);


ALTER TABLE ONLY public.edit_turns
    ADD CONSTRAINT pk_edit_turns PRIMARY KEY (installation_id, repo_id, number);


ALTER TABLE ONLY public.issue_keys
    ADD CONSTRAINT pk_issue_keys PRIMARY KEY (repo_id, number, key);


ALTER TABLE ONLY public.issue_pairs
    ADD CONSTRAINT pk_issue_pairs PRIMARY KEY (repo_id, low, high);


ALTER TABLE ONLY public.issues
    ADD CONSTRAINT pk_issues PRIMARY KEY (repo_id, number);


ALTER TABLE ONLY public.main_commits
    ADD CONSTRAINT pk_main_commits PRIMARY KEY (repo_id, sha);


ALTER TABLE ONLY public.mains
    ADD CONSTRAINT pk_mains PRIMARY KEY (repo_id);


ALTER TABLE ONLY public.owner
    ADD CONSTRAINT pk_owner PRIMARY KEY (id);


ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT pk_repositories PRIMARY KEY (id);


ALTER TABLE ONLY public.rules_files
    ADD CONSTRAINT pk_rules_files PRIMARY KEY (repo_id);


ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT pk_sessions PRIMARY KEY (digest);


ALTER TABLE ONLY public.storm_slots
    ADD CONSTRAINT pk_storm_slots PRIMARY KEY (repo_id, kind, key);


ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT pk_tasks PRIMARY KEY (digest, state);


ALTER TABLE ONLY public.watches
    ADD CONSTRAINT pk_watches PRIMARY KEY (repo_id, number);


ALTER TABLE ONLY public.workers
    ADD CONSTRAINT pk_workers PRIMARY KEY (id);


ALTER TABLE ONLY public.write_turns
    ADD CONSTRAINT pk_write_turns PRIMARY KEY (installation_id);


ALTER TABLE ONLY public.ci_builds
    ADD CONSTRAINT uq_ci_builds_repo_id_provider_pipeline_number UNIQUE (repo_id, provider, pipeline, number);


ALTER TABLE ONLY public.ci_job_keys
    ADD CONSTRAINT uq_ci_job_keys_repo_id_pipeline_name UNIQUE (repo_id, pipeline, name);


ALTER TABLE ONLY public.ci_jobs
    ADD CONSTRAINT uq_ci_jobs_build_id_external_id UNIQUE (build_id, external_id);


ALTER TABLE ONLY public.ci_tests
    ADD CONSTRAINT uq_ci_tests_repo_id_digest UNIQUE (repo_id, digest);


ALTER TABLE ONLY public.main_commits
    ADD CONSTRAINT uq_main_commits_repo_id_position UNIQUE (repo_id, "position");


CREATE INDEX ix_bisect_starts_repo_id_started_at ON public.bisect_starts USING btree (repo_id, started_at);


CREATE INDEX ix_ci_builds_repo_id_sha ON public.ci_builds USING btree (repo_id, sha);


CREATE INDEX ix_ci_causes_repo_id_signature ON public.ci_causes USING btree (repo_id, signature);


CREATE INDEX ix_ci_jobs_key_id ON public.ci_jobs USING btree (key_id);


CREATE INDEX ix_ci_jobs_repo_id_want ON public.ci_jobs USING btree (repo_id, want);


CREATE INDEX ix_ci_outcomes_job_id ON public.ci_outcomes USING btree (job_id);


CREATE INDEX ix_ci_outcomes_trouble ON public.ci_outcomes USING btree (repo_id, test_id, job_id, outcome) WHERE (outcome >= 3);


CREATE INDEX ix_ci_tests_repo_id_name_digest ON public.ci_tests USING btree (repo_id, name_digest);


CREATE INDEX ix_command_ledger_repo_id_answered_at ON public.command_ledger USING btree (repo_id, answered_at);


CREATE INDEX ix_decisions_at ON public.decisions USING btree (at);


CREATE INDEX ix_decisions_repo_id_number ON public.decisions USING btree (repo_id, number);


CREATE INDEX ix_deliveries_stored_at ON public.deliveries USING btree (stored_at);


CREATE INDEX ix_duplicate_marks_repo_id_original ON public.duplicate_marks USING btree (repo_id, original);


CREATE INDEX ix_issue_keys_repo_id_key_closed_at_number ON public.issue_keys USING btree (repo_id, key, closed_at, number);


CREATE INDEX ix_issue_pairs_repo_id_high ON public.issue_pairs USING btree (repo_id, high);


CREATE INDEX ix_issues_look_again_at ON public.issues USING btree (look_again_at);


CREATE INDEX ix_issues_repo_id_closed_at ON public.issues USING btree (repo_id, closed_at);


CREATE INDEX ix_issues_signature_version ON public.issues USING btree (signature_version);


CREATE INDEX ix_recent_writes_installation_id_at ON public.recent_writes USING btree (installation_id, at);


CREATE INDEX ix_repositories_installation_id ON public.repositories USING btree (installation_id);


CREATE INDEX ix_repositories_name_key ON public.repositories USING btree (name_key);


CREATE INDEX ix_tasks_id ON public.tasks USING btree (id);


