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
    name text NOT NULL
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
    log text NOT NULL,
    problem text,
    want smallint,
    claimed_until timestamp without time zone,
    failing_since timestamp without time zone,
    read_at timestamp without time zone,
    counts json,
    has_tests boolean NOT NULL,
    names_passes boolean NOT NULL,
    cut_short boolean NOT NULL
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
    outcome smallint NOT NULL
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
    swept_at timestamp without time zone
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
    closed_until timestamp without time zone,
    retry_at timestamp without time zone,
    retries integer NOT NULL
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


INSERT INTO public.alembic_version VALUES ('0001');


INSERT INTO public.board_cards VALUES (4294967297, 4, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [1, 2, 3], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 5, 'test_tax', 0, '{"state": "passing", "cause": {"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "message": "the tax is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:3f81afe20c03b5d6"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["held"]}');
INSERT INTO public.board_cards VALUES (4294967297, 2, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 1, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "apart": [3], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 8, 'test_lock', 0, '{"state": "passing", "cause": {"signature": "v1:663e09fd9a5e3066", "type": "LockError", "message": "the lock is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:663e09fd9a5e3066"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}}');
INSERT INTO public.board_cards VALUES (4294967297, 7, 'test_fee', 0, '{"state": "verifying", "flaky": true, "cause": {"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "message": "the fee is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:ef30db7381a7f8ee"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 10, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 1}');
INSERT INTO public.board_cards VALUES (4294967297, 10, 'test_total
test_tax
test_tip
test_fee
test_lock
test_rate', 0, '{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55", "v1:3f81afe20c03b5d6", "v1:4808b72368340ea3", "v1:ef30db7381a7f8ee", "v1:663e09fd9a5e3066", "v1:71ffba90942e0b28"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}, {"test": {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 6, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 6, 'test_tip
test_total', 0, '{"state": "failing", "cause": {"signature": "v1:4808b72368340ea3", "type": "TipError", "message": "the tip is wrong", "category": "other", "site": "shop/cart.py:21"}, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:4808b72368340ea3"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}]}, {"test": {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, "job": "tests", "passes": 2, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "passed", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}, {"mark": "passed", "sha": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350"}]}], "track_count": 2, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');
INSERT INTO public.board_cards VALUES (4294967297, 3, 'test_total', 0, '{"state": "failing", "cause": {"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "message": "the total is wrong", "category": "other", "site": "shop/cart.py:21"}, "duplicate_of": [2], "apart": [1], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": ["tests"], "signatures": ["v1:7931ba8b8541ff55"], "quotes": [".github/workflows/ci.yml"]}', '{"tracks": [{"test": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, "job": "tests", "passes": 0, "needed": 2, "strip": [{"mark": "passed", "sha": "0326c858f18669a9f078215c5089621ac223f08a", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306"}, {"mark": "failed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309"}, {"mark": "absent", "sha": "eb769d6b95bc0f299b49a9e31af29400ecfb261f", "url": "http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346"}]}], "track_count": 1, "suspect": {"confidence": "confirmed", "sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "title": "Break the cart"}, "obstacles": ["absent"]}');


INSERT INTO public.chores VALUES ('prune', '2026-01-01 00:00:02.370319');
INSERT INTO public.chores VALUES ('redeliver', '2026-01-01 00:01:37.965855');


INSERT INTO public.ci_builds VALUES (1, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967305, 'CI', '0326c858f18669a9f078215c5089621ac223f08a', 'main', 'push', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967305', '2026-01-01 00:00:05', true, true, '1 completed success 2026-01-01 00:00:06+00:00');
INSERT INTO public.ci_builds VALUES (2, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967308, 'CI', 'a1bdf1714766ab5cdff9a405b316fc316616d3d4', 'main', 'push', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967308', '2026-01-01 00:00:08', true, true, '1 completed failure 2026-01-01 00:00:09+00:00');
INSERT INTO public.ci_builds VALUES (3, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967345, 'CI', 'eb769d6b95bc0f299b49a9e31af29400ecfb261f', 'main', 'push', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967345', '2026-01-01 00:00:28', true, true, '1 completed success 2026-01-01 00:00:29+00:00');
INSERT INTO public.ci_builds VALUES (4, 4294967297, 'actions', '.github/workflows/ci.yml', 4294967349, 'CI', '8a51a29ee9f6182a212faa2dc2d0e795436c5152', 'main', 'push', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967349', '2026-01-01 00:00:31', true, true, '1 completed success 2026-01-01 00:00:32+00:00');


INSERT INTO public.ci_causes VALUES (2, 0, 4294967297, 'v1:7931ba8b8541ff55', 1, false, false, '[{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}]', '{"type": "TotalError", "message": "the total is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_total", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "total", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_total\n    cart.total()\n  File \"shop/cart.py\", line 21, in total\n    raise TotalError(\"the total is wrong\")\nTotalError: the total is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 1, 4294967297, 'v1:3f81afe20c03b5d6', 1, false, false, '[{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}]', '{"type": "TaxError", "message": "the tax is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tax", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tax", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tax\n    cart.tax()\n  File \"shop/cart.py\", line 21, in tax\n    raise TaxError(\"the tax is wrong\")\nTaxError: the tax is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 2, 4294967297, 'v1:4808b72368340ea3', 1, false, false, '[{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}]', '{"type": "TipError", "message": "the tip is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tip", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tip", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tip\n    cart.tip()\n  File \"shop/cart.py\", line 21, in tip\n    raise TipError(\"the tip is wrong\")\nTipError: the tip is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 3, 4294967297, 'v1:ef30db7381a7f8ee', 1, false, false, '[{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}]', '{"type": "FeeError", "message": "the fee is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_fee", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "fee", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_fee\n    cart.fee()\n  File \"shop/cart.py\", line 21, in fee\n    raise FeeError(\"the fee is wrong\")\nFeeError: the fee is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 4, 4294967297, 'v1:663e09fd9a5e3066', 1, false, false, '[{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}]', '{"type": "LockError", "message": "the lock is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_lock", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "lock", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_lock\n    cart.lock()\n  File \"shop/cart.py\", line 21, in lock\n    raise LockError(\"the lock is wrong\")\nLockError: the lock is wrong"}');
INSERT INTO public.ci_causes VALUES (2, 5, 4294967297, 'v1:71ffba90942e0b28', 1, false, false, '[{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}]', '{"type": "RateError", "message": "the rate is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_rate", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "rate", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_rate\n    cart.rate()\n  File \"shop/cart.py\", line 21, in rate\n    raise RateError(\"the rate is wrong\")\nRateError: the rate is wrong"}');


INSERT INTO public.ci_facts VALUES (4294967297, 'audience:2e38e77b22c314a449e91fafed92a438', '[false]', '2050-08-23 00:00:03.203056');
INSERT INTO public.ci_facts VALUES (4294967297, 'depth:2bea9729099b6c1a9caf5b2c5edbe7cb', 'true', '2026-04-01 00:00:28.668906');
INSERT INTO public.ci_facts VALUES (4294967297, 'defined:9adf4f6ed8c6bf8c401cb7df505b0de8', '["tests/test_cart.py", false, 0]', '2026-04-01 00:00:30.142329');
INSERT INTO public.ci_facts VALUES (4294967297, 'depth:3ab190cc1597fea331cfd483f5b21b79', 'true', '2026-04-01 00:00:16.902394');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:c44cad12978c9a59d6b2ec8733a7148c', '"http://127.0.0.1:34483/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:32.59045');
INSERT INTO public.ci_facts VALUES (4294967297, 'defined:f14d7ea240c09c2e873e4513435949fd', '["tests/test_cart.py", true, 0]', '2026-04-01 00:00:07.490067');
INSERT INTO public.ci_facts VALUES (4294967297, 'home:053053caf6cfd9ee151bfbc3ceb4ca8f', '"tests/test_cart.py"', '2026-04-01 00:00:07.549823');
INSERT INTO public.ci_facts VALUES (4294967297, 'defined:54e3b47ad9dbf2b62a56740c970bd0e5', '["tests/test_cart.py", true, 0]', '2026-04-01 00:00:07.558204');
INSERT INTO public.ci_facts VALUES (4294967297, 'caught-up:2e38e77b22c314a449e91fafed92a438', '{"pipelines": [], "answered": ["actions", "buildkite"]}', '2026-04-01 00:01:39.126998');
INSERT INTO public.ci_facts VALUES (4294967297, 'link:4c8e91984bf2547c6f1c8b65d515d41f', '{"build": {"provider": "actions", "pipeline": ".github/workflows/ci.yml", "number": 4294967308}, "jobs": ["4294967309"]}', '2026-04-01 00:00:21.779647');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:ea5908bb3ff5a8f41daac3e3a64e3e57', '"http://127.0.0.1:34483/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:07.68428');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:ef9905655341fa06022d75a0e992f8e7', '"http://127.0.0.1:34483/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:22.837204');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:fbf00f2ca5e867d3485c7ec9f3602242', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:22.979674');
INSERT INTO public.ci_facts VALUES (4294967297, 'commit-change:83dac621a9f233f69725e882e67571bc', '{"candidate": {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, "files": [{"path": ".github/ci-sheriff.yml", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+dry_run: false", "previous_path": null}, {"path": "shop/__init__.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "shop/cart.py", "status": "added", "additions": 0, "deletions": 0, "patch": null, "previous_path": null}, {"path": "tests/test_cart.py", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+def test_total(): ...", "previous_path": null}], "reverts": false, "is_root": true, "whole": true}', '2026-01-31 00:00:07.852463');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:54dd1263237384ee80cb3518840586d6', '"http://127.0.0.1:34483/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:07.887599');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:dc8e5cfe486a219e8f79b218b79274fa', '"http://127.0.0.1:34483/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:07.916201');
INSERT INTO public.ci_facts VALUES (4294967297, 'commit-change:13561b678d18231621b30834c785bf31', '{"candidate": {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, "files": [{"path": "src/counter.txt", "status": "added", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+4294967302", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}', '2026-01-31 00:00:07.928703');
INSERT INTO public.ci_facts VALUES (4294967297, 'commit-change:ea4607a87e67069a1b60f7957bc9f70f', '{"candidate": {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}, "files": [{"path": "shop/cart.py", "status": "modified", "additions": 1, "deletions": 0, "patch": "@@ -0,0 +1 @@\n+# 2", "previous_path": null}], "reverts": false, "is_root": false, "whole": true}', '2026-01-31 00:00:07.944919');
INSERT INTO public.ci_facts VALUES (4294967297, 'test-sources:1051578bea4284c1f8b7bba2c20e2d3e', '{"tests/test_cart.py": "def test_total(): ...\n"}', '2026-01-31 00:00:08.00532');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:56e97bcb2a2eb63086667d30ec67048a', '{"candidates": [{"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "author": "author"}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "author": "author"}, {"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "0326c858f18669a9f078215c5089621ac223f08a", "pull": null, "title": "Change something", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}, {"sha": "44b8e9381ca11c1d9c854e1ba639544f9a9f3495", "pull": null, "title": "Initial commit", "confidence": "weak", "reasons": [{"wording": "it is the repository''s first commit", "names": []}], "ruled_out": true, "author": null}], "complete": true}', '2026-01-08 00:00:08.030492');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:209540c7719c4f53904dadfaaebc2121', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:08.055593');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:107bf9a135383e285b3b6b13c2504006', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:08.077645');
INSERT INTO public.ci_facts VALUES (4294967297, 'path:9810d5c407fd297e6cfaac6aad8ed6fe', '"shop/cart.py"', '2026-01-08 00:00:08.109326');
INSERT INTO public.ci_facts VALUES (4294967297, 'defined:2e5dd305fe299ade76ee23ebfab75b9a', '["tests/test_cart.py", false, 0]', '2026-04-01 00:00:31.219091');
INSERT INTO public.ci_facts VALUES (4294967297, 'exists:7f46a304edc8e1e216b5a5671445ab66', 'true', '2026-04-01 00:00:31.238835');
INSERT INTO public.ci_facts VALUES (4294967297, 'change:7f46a304edc8e1e216b5a5671445ab66', '[{"path": "tests/test_cart.py", "status": "added", "previous_path": null}, null]', '2026-04-01 00:00:31.273137');
INSERT INTO public.ci_facts VALUES (4294967297, 'path:34a0aa5862e14fc5fef124c76eadd6fc', '"tests/test_cart.py"', '2026-01-08 00:00:08.203327');
INSERT INTO public.ci_facts VALUES (4294967297, 'analytics:e0ebe37271e0ab855a1048e20a0862f5', '"http://127.0.0.1:34483/acme/shop/actions/workflows/ci.yml?query=branch%3Amain"', '2026-01-01 06:00:09.318502');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:161a850bafd62180e51fc5af2833dcb7', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:12.499816');
INSERT INTO public.ci_facts VALUES (4294967297, 'ranking:7920d774f8ee5b3c14ee0727ad3157bd', '{"candidates": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "author": "author"}], "suspects": [{"sha": "a1bdf1714766ab5cdff9a405b316fc316616d3d4", "pull": null, "title": "Break the cart", "confidence": "weak", "reasons": [], "ruled_out": false, "author": null}], "complete": true}', '2026-01-08 00:00:32.690835');
INSERT INTO public.ci_facts VALUES (4294967297, 'polled:2e38e77b22c314a449e91fafed92a438', '"2026-01-01T00:01:38.509432+00:00"', '2026-04-01 00:01:39.288831');


INSERT INTO public.ci_job_keys VALUES (1, 4294967297, '.github/workflows/ci.yml', 'tests');


INSERT INTO public.ci_jobs VALUES (2, 4294967297, 2, 1, '4294967309', 'failed', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309', 1, 0, 1, '2026-01-01 00:00:08', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:05.551068', '{"passed": 0, "failed": 6, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false);
INSERT INTO public.ci_jobs VALUES (1, 4294967297, 1, 1, '4294967306', 'passed', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967305/job/4294967306', 1, 0, 1, '2026-01-01 00:00:05', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:06.751355', '{"passed": 6, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false);
INSERT INTO public.ci_jobs VALUES (4, 4294967297, 4, 1, '4294967350', 'passed', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350', 1, 0, 1, '2026-01-01 00:00:31', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:06.738414', '{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false);
INSERT INTO public.ci_jobs VALUES (3, 4294967297, 3, 1, '4294967346', 'passed', 'http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346', 1, 0, 1, '2026-01-01 00:00:28', NULL, 'read', NULL, NULL, NULL, NULL, '2026-01-01 00:00:06.753266', '{"passed": 4, "failed": 0, "skipped": 0, "xfailed": 0, "deselected": 0, "repeated": 0}', true, true, false);


INSERT INTO public.ci_outcomes VALUES (1, 2, 4294967297, 5);
INSERT INTO public.ci_outcomes VALUES (2, 2, 4294967297, 5);
INSERT INTO public.ci_outcomes VALUES (3, 2, 4294967297, 5);
INSERT INTO public.ci_outcomes VALUES (4, 2, 4294967297, 5);
INSERT INTO public.ci_outcomes VALUES (5, 2, 4294967297, 5);
INSERT INTO public.ci_outcomes VALUES (6, 2, 4294967297, 5);
INSERT INTO public.ci_outcomes VALUES (1, 1, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (2, 1, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (3, 1, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (4, 1, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (5, 1, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (6, 1, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (2, 4, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (3, 4, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (4, 4, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (5, 4, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (2, 3, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (3, 3, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (4, 3, 4294967297, 0);
INSERT INTO public.ci_outcomes VALUES (5, 3, 4294967297, 0);


INSERT INTO public.ci_reports VALUES (2, 4294967297, '{"report": {"tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "causes": [{"type": "TotalError", "message": "the total is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_total", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "total", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_total\n    cart.total()\n  File \"shop/cart.py\", line 21, in total\n    raise TotalError(\"the total is wrong\")\nTotalError: the total is wrong"}, {"type": "TaxError", "message": "the tax is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tax", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tax", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tax\n    cart.tax()\n  File \"shop/cart.py\", line 21, in tax\n    raise TaxError(\"the tax is wrong\")\nTaxError: the tax is wrong"}, {"type": "TipError", "message": "the tip is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_tip", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "tip", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_tip\n    cart.tip()\n  File \"shop/cart.py\", line 21, in tip\n    raise TipError(\"the tip is wrong\")\nTipError: the tip is wrong"}, {"type": "FeeError", "message": "the fee is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_fee", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "fee", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_fee\n    cart.fee()\n  File \"shop/cart.py\", line 21, in fee\n    raise FeeError(\"the fee is wrong\")\nFeeError: the fee is wrong"}, {"type": "LockError", "message": "the lock is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_lock", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "lock", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_lock\n    cart.lock()\n  File \"shop/cart.py\", line 21, in lock\n    raise LockError(\"the lock is wrong\")\nLockError: the lock is wrong"}, {"type": "RateError", "message": "the rate is wrong", "frames": [{"file": "tests/test_cart.py", "line": 9, "function": "test_rate", "in_project": true}, {"file": "shop/cart.py", "line": 21, "function": "rate", "in_project": true}], "tests": [{"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "excerpt": "  File \"tests/test_cart.py\", line 9, in test_rate\n    cart.rate()\n  File \"shop/cart.py\", line 21, in rate\n    raise RateError(\"the rate is wrong\")\nRateError: the rate is wrong"}], "counts": {"failed": 6}, "names_passes": true}, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "outcomes": ["failed", "failed", "failed", "failed", "failed", "failed"]}');


INSERT INTO public.ci_tests VALUES (1, 4294967297, 4021334061805668693, -7668344199446987019, 'tests/test_cart.py::test_total', 'tests/test_cart.py', 'test_total', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (2, 4294967297, -3858714786809966972, -663935522351771324, 'tests/test_cart.py::test_tax', 'tests/test_cart.py', 'test_tax', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (3, 4294967297, 3147259705905893337, 8957895641376006391, 'tests/test_cart.py::test_tip', 'tests/test_cart.py', 'test_tip', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (4, 4294967297, 7293440361495504069, -7158773684571888875, 'tests/test_cart.py::test_fee', 'tests/test_cart.py', 'test_fee', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (5, 4294967297, 5742338390091823277, -6633955902643730974, 'tests/test_cart.py::test_lock', 'tests/test_cart.py', 'test_lock', NULL, NULL, 'pytest');
INSERT INTO public.ci_tests VALUES (6, 4294967297, 519718555121088560, -6001581211919239576, 'tests/test_cart.py::test_rate', 'tests/test_cart.py', 'test_rate', NULL, NULL, 'pytest');


INSERT INTO public.command_ledger VALUES (4294967297, 7, 4294967341, 'maintainer', 3, NULL, '2026-01-01 00:00:12.456761', false);
INSERT INTO public.command_ledger VALUES (4294967297, 5, 4294967339, 'maintainer', 3, NULL, '2026-01-01 00:00:14.765282', false);
INSERT INTO public.command_ledger VALUES (4294967297, 10, 4294967332, NULL, NULL, NULL, NULL, false);
INSERT INTO public.command_ledger VALUES (4294967297, 3, 4294967335, 'maintainer', 3, NULL, '2026-01-01 00:00:19.43707', false);
INSERT INTO public.command_ledger VALUES (4294967297, 6, 4294967340, 'maintainer', 3, NULL, '2026-01-01 00:00:26.15974', false);
INSERT INTO public.command_ledger VALUES (4294967297, 4, 4294967337, 'maintainer', 3, NULL, '2026-01-01 00:00:28.730134', false);


INSERT INTO public.command_states VALUES (4294967297, 7, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": {"value": true, "by": "maintainer"}, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": {"at": "2026-01-01T00:00:25Z", "last_event_id": 4294967325}, "to_wake": []}');
INSERT INTO public.command_states VALUES (4294967297, 5, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": {"value": true, "by": "maintainer"}, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": {"at": "2026-01-01T00:00:23Z", "last_event_id": 4294967321}, "flaky_given": null, "to_wake": []}');
INSERT INTO public.command_states VALUES (4294967297, 6, '{"overrides": {"tracked_tests": [{"value": {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}, "by": "maintainer"}], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');
INSERT INTO public.command_states VALUES (4294967297, 3, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');
INSERT INTO public.command_states VALUES (4294967297, 10, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');
INSERT INTO public.command_states VALUES (4294967297, 4, '{"overrides": {"tracked_tests": [], "untracked_tests": [], "tracked_jobs": [], "untracked_jobs": [], "suspects": [], "not_suspects": [], "fixed_by": null, "flaky": null, "hold": null, "lifted": [], "duplicate_of": null, "not_duplicates": [], "inherited": []}, "hold_given": null, "flaky_given": null, "to_wake": []}');


INSERT INTO public.decisions VALUES (1, 4294967297, 1, '2026-01-01 00:00:10.350762', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (2, 4294967297, 1, '2026-01-01 00:00:10.350762', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (3, 4294967297, 1, '2026-01-01 00:00:10.350762', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO public.decisions VALUES (4, 4294967297, 7, '2026-01-01 00:00:12.377873', 'cause', '**`FeeError: the fee is wrong`**
in `fee`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (5, 4294967297, 7, '2026-01-01 00:00:12.377873', 'suspects', '**No suspect** among 3 commits up to the [first failure](http://127.0.0.1:34483/acme/shop/commits/a1bdf1714766ab5cdff9a405b316fc316616d3d4). The evidence is too weak to single one out. The test is flaky, so this range reaches further back and is uncertain.');
INSERT INTO public.decisions VALUES (6, 4294967297, 7, '2026-01-01 00:00:12.377873', 'status', '**Closes after 10 passes on main:** 2 so far ([eb769d6](http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350)). It counts as flaky because it is marked as flaky, so it needs a long streak.');
INSERT INTO public.decisions VALUES (7, 4294967297, 7, '2026-01-01 00:00:12.377873', 'overrides', '**Overrides:**
- `maintainer` marked this as flaky.');
INSERT INTO public.decisions VALUES (8, 4294967297, 7, '2026-01-01 00:00:12.377873', 'labels', 'Added `flaky`. Added `sheriff:verifying`.');
INSERT INTO public.decisions VALUES (9, 4294967297, 5, '2026-01-01 00:00:13.683835', 'cause', '**`TaxError: the tax is wrong`**
in `tax`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (10, 4294967297, 5, '2026-01-01 00:00:13.683835', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (11, 4294967297, 5, '2026-01-01 00:00:13.683835', 'status', '**Stays open.** It is on hold. Comment `/sheriff unhold` to let it close. Passes on main: 2 of 2 ([eb769d6](http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO public.decisions VALUES (12, 4294967297, 5, '2026-01-01 00:00:13.683835', 'overrides', '**Overrides:**
- `maintainer` put this on hold.');
INSERT INTO public.decisions VALUES (13, 4294967297, 2, '2026-01-01 00:00:16.89202', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (14, 4294967297, 2, '2026-01-01 00:00:16.89202', 'duplicates', '**Same signature:** #1.');
INSERT INTO public.decisions VALUES (15, 4294967297, 2, '2026-01-01 00:00:16.89202', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (16, 4294967297, 2, '2026-01-01 00:00:16.89202', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO public.decisions VALUES (17, 4294967297, 2, '2026-01-01 00:00:16.89202', 'labels', 'Added `possible-duplicate`.');
INSERT INTO public.decisions VALUES (18, 4294967297, 3, '2026-01-01 00:00:19.200268', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (19, 4294967297, 3, '2026-01-01 00:00:19.200268', 'duplicates', '**Same signature:** #2.');
INSERT INTO public.decisions VALUES (20, 4294967297, 3, '2026-01-01 00:00:19.200268', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (21, 4294967297, 3, '2026-01-01 00:00:19.200268', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO public.decisions VALUES (22, 4294967297, 3, '2026-01-01 00:00:19.200268', 'overrides', '**Overrides:**
- `maintainer` said that issue 1 is not the same.');
INSERT INTO public.decisions VALUES (23, 4294967297, 3, '2026-01-01 00:00:19.200268', 'labels', 'Added `possible-duplicate`.');
INSERT INTO public.decisions VALUES (24, 4294967297, 4, '2026-01-01 00:00:22.806757', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (25, 4294967297, 4, '2026-01-01 00:00:22.806757', 'duplicates', '**Same signature:** #1, #2, #3.');
INSERT INTO public.decisions VALUES (26, 4294967297, 4, '2026-01-01 00:00:22.806757', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (27, 4294967297, 4, '2026-01-01 00:00:22.806757', 'status', '**Closes after 2 passes on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO public.decisions VALUES (28, 4294967297, 4, '2026-01-01 00:00:22.806757', 'overrides', '**Overrides:**
- `maintainer` closed this in favour of #1.');
INSERT INTO public.decisions VALUES (29, 4294967297, 4, '2026-01-01 00:00:22.806757', 'labels', 'Added `possible-duplicate`.');
INSERT INTO public.decisions VALUES (30, 4294967297, 4, '2026-01-01 00:00:22.806757', 'state', '**Closed as a duplicate,** on command.');
INSERT INTO public.decisions VALUES (31, 4294967297, 1, '2026-01-01 00:00:24.034839', 'duplicates', '**Same signature:** #2, #4.');
INSERT INTO public.decisions VALUES (32, 4294967297, 1, '2026-01-01 00:00:24.034839', 'overrides', '**Overrides:**
- `maintainer` said that issue 3 is not the same.
- `maintainer` closed #4 as a duplicate, so its tests count here.');
INSERT INTO public.decisions VALUES (33, 4294967297, 6, '2026-01-01 00:00:25.096706', 'cause', '**`TipError: the tip is wrong`**
in `tip`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (34, 4294967297, 6, '2026-01-01 00:00:25.096706', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (35, 4294967297, 6, '2026-01-01 00:00:25.096706', 'status', '**Closes after 2 passes of each on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.');
INSERT INTO public.decisions VALUES (36, 4294967297, 6, '2026-01-01 00:00:25.096706', 'overrides', '**Overrides:**
- `maintainer` added `tests/test_cart.py::test_total`.');
INSERT INTO public.decisions VALUES (37, 4294967297, 8, '2026-01-01 00:00:28.572351', 'cause', '**`LockError: the lock is wrong`**
in `lock`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21)');
INSERT INTO public.decisions VALUES (38, 4294967297, 8, '2026-01-01 00:00:28.572351', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (39, 4294967297, 8, '2026-01-01 00:00:28.572351', 'status', '**Passing on main:** 2 passes ([eb769d6](http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350)).');
INSERT INTO public.decisions VALUES (40, 4294967297, 8, '2026-01-01 00:00:28.572351', 'state', '**Closing: this passes on main.**
- Passed on [eb769d6](http://127.0.0.1:34483/acme/shop/actions/runs/4294967345/job/4294967346), [8a51a29](http://127.0.0.1:34483/acme/shop/actions/runs/4294967349/job/4294967350), after last failing on [a1bdf17](http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309): `tests/test_cart.py::test_lock` in `tests`

If this is wrong, reopen it: it then stays open until it has failed again.');
INSERT INTO public.decisions VALUES (41, 4294967297, 3, '2026-01-01 00:00:29.914504', 'duplicates', '**Same signature:** #2. **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (44, 4294967297, 10, '2026-01-01 00:00:33.896928', 'cause', '**`TotalError: the total is wrong`**
in `total`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_total`, read from [the log](http://127.0.0.1:34483/acme/shop/actions/runs/4294967308/job/4294967309)

**Also failing:**
- `TaxError: the tax is wrong` in `tax`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tax`
- `TipError: the tip is wrong` in `tip`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_tip`
- `FeeError: the fee is wrong` in `fee`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_fee`
- `LockError: the lock is wrong` in `lock`, [`shop/cart.py:21`](http://127.0.0.1:34483/acme/shop/blob/a1bdf1714766ab5cdff9a405b316fc316616d3d4/shop/cart.py#L21), fails `test_lock`
- … and 1 more');
INSERT INTO public.decisions VALUES (45, 4294967297, 10, '2026-01-01 00:00:33.896928', 'duplicates', '**Related:** #1 (only some of the errors are the same), #2 (only some of the errors are the same), #3 (only some of the errors are the same), #5 (only some of the errors are the same), #6 (only some of the errors are the same), #7 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (46, 4294967297, 10, '2026-01-01 00:00:33.896928', 'suspects', '**Suspects**, of 1 commit between the [last pass and first failure](http://127.0.0.1:34483/acme/shop/compare/0326c858f18669a9f078215c5089621ac223f08a...a1bdf1714766ab5cdff9a405b316fc316616d3d4):
1. [`a1bdf17`](http://127.0.0.1:34483/acme/shop/commit/a1bdf1714766ab5cdff9a405b316fc316616d3d4) `Break the cart`: **confirmed**. The test fails on this commit and passes on its parent.');
INSERT INTO public.decisions VALUES (47, 4294967297, 10, '2026-01-01 00:00:33.896928', 'status', '**Closes after 2 passes of each on main:** none so far.
- The latest log lists its passing tests, and `tests/test_cart.py::test_total` in `tests` is not among them.
- The latest log lists its passing tests, and `tests/test_cart.py::test_rate` in `tests` is not among them.');
INSERT INTO public.decisions VALUES (42, 4294967297, 1, '2026-01-01 00:00:31.205354', 'duplicates', '**Same signature:** #2. **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (48, 4294967297, 1, '2026-01-01 00:00:35.026393', 'duplicates', '**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (49, 4294967297, 5, '2026-01-01 00:00:37.170357', 'duplicates', '**Related:** #10 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (51, 4294967297, 7, '2026-01-01 00:00:39.636986', 'duplicates', '**Related:** #10 (only some of the errors are the same).');
INSERT INTO public.decisions VALUES (43, 4294967297, 3, '2026-01-01 00:00:32.561203', 'duplicates', '**Same signature:** #2. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (52, 4294967297, 2, '2026-01-01 00:00:40.980781', 'duplicates', '**Same signature:** #1, #3. **Related:** #10 (only some of the errors are the same). **Seen before:** #4 (closed as a duplicate, 2026-01-01).');
INSERT INTO public.decisions VALUES (50, 4294967297, 6, '2026-01-01 00:00:38.443274', 'duplicates', '**Related:** #10 (only some of the errors are the same).');


INSERT INTO public.deliveries VALUES ('196ed508-23d1-4914-94b8-8f5633f560b7', '2e2b24888b97b8207b16641ed5e49d9e', '2026-12-31 18:28:13.45506');
INSERT INTO public.deliveries VALUES ('196ed508-23d1-4914-94b8-8f5633f560b7', '237cdf5143515eef5156766af9c2d3b6', '2026-12-31 18:28:13.455203');
INSERT INTO public.deliveries VALUES ('702e1581-dc43-468c-a6a8-248f714d996c', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:28:13.502139');
INSERT INTO public.deliveries VALUES ('c27844bb-b73b-499b-956c-ab7f109f3fa2', 'd324845570caa1f2bf0f4410dec6552e', '2026-12-31 18:28:13.583306');
INSERT INTO public.deliveries VALUES ('1378a000-5a0c-48c7-8808-2ccb39b46ae6', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:28:13.632053');
INSERT INTO public.deliveries VALUES ('dec724d7-ba7c-48ec-af9f-554a17c857ae', '89c5c56fb642a9acb2c885262774ab2f', '2026-12-31 18:28:13.666918');
INSERT INTO public.deliveries VALUES ('8127c0ce-7a01-4941-9e82-231eed4db0c7', 'b057d53e74696cb377f5d7fae1122d5f', '2026-12-31 18:28:13.799349');
INSERT INTO public.deliveries VALUES ('fe45ee90-4ac4-4050-9a27-66596f33a01d', 'b057d53e74696cb377f5d7fae1122d5f', '2026-12-31 18:28:14.060507');
INSERT INTO public.deliveries VALUES ('3896df1d-3469-4d9c-a838-b73ca34c451b', '9af0518911f1e1badf130b78e4cc3fce', '2026-12-31 18:28:14.178139');
INSERT INTO public.deliveries VALUES ('ed862f89-d699-433d-b650-75e56180405a', '9af0518911f1e1badf130b78e4cc3fce', '2026-12-31 18:28:14.304078');
INSERT INTO public.deliveries VALUES ('72dfdf42-e06e-4de8-b35b-e8c70eb0b178', '0aca8f6bd06053dc0dc007a2db639ea7', '2026-12-31 18:28:14.355366');
INSERT INTO public.deliveries VALUES ('12fbab47-9349-442d-956d-8267a38d37fb', '0aca8f6bd06053dc0dc007a2db639ea7', '2026-12-31 18:28:14.414491');
INSERT INTO public.deliveries VALUES ('2054e4d7-7a91-423b-9ac2-d6dd69524d1d', 'f14d8f9bdcd7b21e060937c980a88f63', '2026-12-31 18:28:14.5346');
INSERT INTO public.deliveries VALUES ('28babd23-3c3a-41f7-bea0-f43ccc603cac', 'f14d8f9bdcd7b21e060937c980a88f63', '2026-12-31 18:28:14.659181');
INSERT INTO public.deliveries VALUES ('55802d92-ba9f-4f2b-8fc7-60cf334884f9', 'fdceba1f4867adaf7924eef05b750ef5', '2026-12-31 18:28:14.92308');
INSERT INTO public.deliveries VALUES ('391c2af8-7c24-4a5e-a978-93c28070c7b2', 'fdceba1f4867adaf7924eef05b750ef5', '2026-12-31 18:28:15.286537');
INSERT INTO public.deliveries VALUES ('b47b2ad8-b849-453d-81a7-0498255714d4', '6ddb3b36d361b7300401ef19e05c6f52', '2026-12-31 18:28:15.495913');
INSERT INTO public.deliveries VALUES ('b90f7596-1db9-4953-88ca-9133b77819ae', '6ddb3b36d361b7300401ef19e05c6f52', '2026-12-31 18:28:15.71869');
INSERT INTO public.deliveries VALUES ('11b76b87-be54-4e05-baec-7ce1fc198d36', '2fda815d8361c478225c711b9d194a17', '2026-12-31 18:28:15.946756');
INSERT INTO public.deliveries VALUES ('5c1f1738-b171-4b02-85ce-33e1042b39d2', '2fda815d8361c478225c711b9d194a17', '2026-12-31 18:28:16.025852');
INSERT INTO public.deliveries VALUES ('9e5cc5af-7e42-4536-ac49-873ff8fd6d5f', '38fa4397d3937c6a183e122769381a27', '2026-12-31 18:28:16.130422');
INSERT INTO public.deliveries VALUES ('193eb7ca-0356-441d-b10c-d313b44752a4', '38fa4397d3937c6a183e122769381a27', '2026-12-31 18:28:16.225952');
INSERT INTO public.deliveries VALUES ('42c8e75e-8152-4df1-8b64-a8895ad6d9c0', '524a6800cd5ba41f0936a9564690dc15', '2026-12-31 18:28:16.291161');
INSERT INTO public.deliveries VALUES ('2aa66cd2-263b-42bd-b676-a275890c7b51', '524a6800cd5ba41f0936a9564690dc15', '2026-12-31 18:28:16.4532');
INSERT INTO public.deliveries VALUES ('0083c77b-917e-4e90-b965-9d374ee87880', '98a0006c36944da55a29818a4cbba5d1', '2026-12-31 18:28:16.571867');
INSERT INTO public.deliveries VALUES ('4849e086-54a2-4d9b-a7a4-af8562e3f270', '98a0006c36944da55a29818a4cbba5d1', '2026-12-31 18:28:16.591713');
INSERT INTO public.deliveries VALUES ('51b7d55f-09b7-471a-b013-dc326123de3c', '98a0006c36944da55a29818a4cbba5d1', '2026-12-31 18:28:16.782755');
INSERT INTO public.deliveries VALUES ('16da2f00-150f-4e83-8c14-e3435717eaa4', '0aca8f6bd06053dc0dc007a2db639ea7', '2026-12-31 18:28:17.177747');
INSERT INTO public.deliveries VALUES ('db9f96c5-1860-4dd5-8d78-5693065954e4', 'f14d8f9bdcd7b21e060937c980a88f63', '2026-12-31 18:28:17.460984');
INSERT INTO public.deliveries VALUES ('34422619-d809-466e-8ae0-c607b68c636d', 'fdceba1f4867adaf7924eef05b750ef5', '2026-12-31 18:28:17.619634');
INSERT INTO public.deliveries VALUES ('bdcf9c17-38ff-474a-b36d-ca10b1ea2276', '6ddb3b36d361b7300401ef19e05c6f52', '2026-12-31 18:28:17.794165');
INSERT INTO public.deliveries VALUES ('7d02e2cf-147d-4aa3-91ec-bff987019234', '2fda815d8361c478225c711b9d194a17', '2026-12-31 18:28:18.013758');
INSERT INTO public.deliveries VALUES ('5df5102f-2d18-436b-8818-351ed14f5b55', '524a6800cd5ba41f0936a9564690dc15', '2026-12-31 18:28:18.400947');
INSERT INTO public.deliveries VALUES ('3b40a3e7-7049-4f3e-90fc-c21389addbc9', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:28:18.512483');
INSERT INTO public.deliveries VALUES ('c2673297-be0b-488c-99d8-f7fd2cdd4f2d', '348dc38dba126d77784e8119c387dcdf', '2026-12-31 18:28:18.854974');
INSERT INTO public.deliveries VALUES ('59b5772d-631b-4844-89b9-d1c0cc8c7e7d', 'e2568b5d34d49826ae093d469ce92478', '2026-12-31 18:28:19.085783');
INSERT INTO public.deliveries VALUES ('e28fbae5-71ba-4adb-8d93-21e4d0c7615c', 'd823942bea8bb6577401867d412ca333', '2026-12-31 18:28:19.298577');


INSERT INTO public.duplicate_marks VALUES (4294967297, 4, 1, 4294967311, 'maintainer', '2026-01-01 00:00:22', 4294967319, '{"tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "scope": null, "case": null, "runner": "pytest"}], "jobs": [], "seen_in": []}');


INSERT INTO public.issue_keys VALUES (4294967297, 7, 'e:75908e57f5f0c7f6', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 7, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 7, 't:175e8f58c3189d75', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 1, 'e:e0d249357bb20626', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 1, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 1, 't:428b1a2c5f555d50', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 5, 'e:1e1d88b4b7831c1e', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 5, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 5, 't:0b5bfc871ecccbb0', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 2, 'e:e0d249357bb20626', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 2, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 2, 't:428b1a2c5f555d50', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 3, 'e:e0d249357bb20626', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 3, 'f:4aca7ab017238a88', NULL);
INSERT INTO public.issue_keys VALUES (4294967297, 3, 't:428b1a2c5f555d50', NULL);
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
INSERT INTO public.issue_keys VALUES (4294967297, 4, 'e:e0d249357bb20626', '2026-01-01 00:00:55');
INSERT INTO public.issue_keys VALUES (4294967297, 4, 'f:4aca7ab017238a88', '2026-01-01 00:00:55');
INSERT INTO public.issue_keys VALUES (4294967297, 4, 't:428b1a2c5f555d50', '2026-01-01 00:00:55');
INSERT INTO public.issue_keys VALUES (4294967297, 8, 'e:21378bbdb8db28d3', '2026-01-01 00:01:00');
INSERT INTO public.issue_keys VALUES (4294967297, 8, 'f:4aca7ab017238a88', '2026-01-01 00:01:00');
INSERT INTO public.issue_keys VALUES (4294967297, 8, 't:3c53eaaf10c1d71b', '2026-01-01 00:01:00');
INSERT INTO public.issue_keys VALUES (4294967297, 9, 'e:b3c515b90718cca9', '2026-01-01 00:00:26');
INSERT INTO public.issue_keys VALUES (4294967297, 9, 'f:4aca7ab017238a88', '2026-01-01 00:00:26');
INSERT INTO public.issue_keys VALUES (4294967297, 9, 't:a8c0fb8714de9331', '2026-01-01 00:00:26');


INSERT INTO public.issue_pairs VALUES (4294967297, 1, 3, true, 'maintainer', 4294967335);
INSERT INTO public.issue_pairs VALUES (4294967297, 1, 4, false, 'maintainer', 4294967337);


INSERT INTO public.issues VALUES (4294967297, 8, 'test_lock fails', '2026-01-01 00:00:17', true, '2026-01-01 00:01:00', 'completed', true, 'v1:663e09fd9a5e3066', 1, '{"version": 1, "errors": [{"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:17Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:28Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closing_commit": "8a51a29ee9f6182a212faa2dc2d0e795436c5152", "notes": 1, "announced": {"version": 1, "errors": [{"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_lock", null, null]], "jobs": [], "pages": [], "job_names": []}}', NULL);
INSERT INTO public.issues VALUES (4294967297, 2, 'test_total fails', '2026-01-01 00:00:11', true, NULL, NULL, false, 'v1:7931ba8b8541ff55', 1, '{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:11Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 5, 'test_tax fails', '2026-01-01 00:00:14', true, NULL, NULL, false, 'v1:3f81afe20c03b5d6', 1, '{"version": 1, "errors": [{"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:14Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tax", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}', '2026-01-15 00:00:31');
INSERT INTO public.issues VALUES (4294967297, 3, 'test_total fails', '2026-01-01 00:00:12', true, NULL, NULL, false, 'v1:7931ba8b8541ff55', 1, '{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:12Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 7, 'test_fee fails', '2026-01-01 00:00:16', true, NULL, NULL, false, 'v1:ef30db7381a7f8ee', 1, '{"version": 1, "errors": [{"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:16Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_fee", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}', '2026-01-15 00:00:31');
INSERT INTO public.issues VALUES (4294967297, 4, 'test_total fails', '2026-01-01 00:00:13', true, '2026-01-01 00:00:55', 'duplicate', true, 'v1:7931ba8b8541ff55', 1, '{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:13Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:22Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "notes": 1, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}}', NULL);
INSERT INTO public.issues VALUES (4294967297, 6, 'test_tip fails', '2026-01-01 00:00:15', true, NULL, NULL, false, 'v1:4808b72368340ea3', 1, '{"version": 1, "errors": [{"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:15Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_tip", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 10, 'Red', '2026-01-01 00:00:19', true, NULL, NULL, false, 'v1:7931ba8b8541ff55', 1, '{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}, {"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [1]}, {"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [2]}, {"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [3]}, {"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [4]}, {"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:19Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}, {"signature": "v1:3f81afe20c03b5d6", "type": "TaxError", "text": "the tax is wrong", "file": "shop/cart.py", "function": "tax", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [1]}, {"signature": "v1:4808b72368340ea3", "type": "TipError", "text": "the tip is wrong", "file": "shop/cart.py", "function": "tip", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [2]}, {"signature": "v1:ef30db7381a7f8ee", "type": "FeeError", "text": "the fee is wrong", "file": "shop/cart.py", "function": "fee", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [3]}, {"signature": "v1:663e09fd9a5e3066", "type": "LockError", "text": "the lock is wrong", "file": "shop/cart.py", "function": "lock", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [4]}, {"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [5]}], "tests": [["tests/test_cart.py", "test_total", null, null], ["tests/test_cart.py", "test_tax", null, null], ["tests/test_cart.py", "test_tip", null, null], ["tests/test_cart.py", "test_fee", null, null], ["tests/test_cart.py", "test_lock", null, null], ["tests/test_cart.py", "test_rate", null, null]], "jobs": ["j:29e7ae25a3cc3c30"], "pages": [], "job_names": []}, "announced_open": true}', '2026-01-15 00:00:08');
INSERT INTO public.issues VALUES (4294967297, 9, 'test_rate fails', '2026-01-01 00:00:18', true, '2026-01-01 00:00:26', 'not_planned', false, 'v1:71ffba90942e0b28', 1, '{"version": 1, "errors": [{"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:18Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "closed": {"at": "2026-01-01T00:00:26Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:71ffba90942e0b28", "type": "RateError", "text": "the rate is wrong", "file": "shop/cart.py", "function": "rate", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_rate", null, null]], "jobs": [], "pages": [], "job_names": []}}', NULL);
INSERT INTO public.issues VALUES (4294967297, 1, 'test_total fails', '2026-01-01 00:00:10', true, NULL, NULL, false, 'v1:7931ba8b8541ff55', 1, '{"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}', '{"reported": {"at": "2026-01-01T00:00:10Z", "head": "8a51a29ee9f6182a212faa2dc2d0e795436c5152"}, "announced": {"version": 1, "errors": [{"signature": "v1:7931ba8b8541ff55", "type": "TotalError", "text": "the total is wrong", "file": "shop/cart.py", "function": "total", "line": null, "generic": false, "wrapper": false, "assertion": false, "cut_off": false, "named_only": false, "statement": "", "tests": [0]}], "tests": [["tests/test_cart.py", "test_total", null, null]], "jobs": [], "pages": [], "job_names": []}, "announced_open": true}', '2026-01-15 00:00:08');


INSERT INTO public.main_commits VALUES (4294967297, '44b8e9381ca11c1d9c854e1ba639544f9a9f3495', 1000001, NULL, false, 'Initial commit', '2026-01-01 00:00:02', '2026-01-01 00:00:04.207395', NULL);
INSERT INTO public.main_commits VALUES (4294967297, '0326c858f18669a9f078215c5089621ac223f08a', 1000002, '44b8e9381ca11c1d9c854e1ba639544f9a9f3495', false, 'Change something', '2026-01-01 00:00:04', '2026-01-01 00:00:04.207395', NULL);
INSERT INTO public.main_commits VALUES (4294967297, 'a1bdf1714766ab5cdff9a405b316fc316616d3d4', 1000003, '0326c858f18669a9f078215c5089621ac223f08a', false, 'Break the cart', '2026-01-01 00:00:07', '2026-01-01 00:00:04.207395', NULL);
INSERT INTO public.main_commits VALUES (4294967297, 'eb769d6b95bc0f299b49a9e31af29400ecfb261f', 1000004, 'a1bdf1714766ab5cdff9a405b316fc316616d3d4', false, 'Change something', '2026-01-01 00:00:27', '2026-01-01 00:00:04.207395', NULL);
INSERT INTO public.main_commits VALUES (4294967297, '8a51a29ee9f6182a212faa2dc2d0e795436c5152', 1000005, 'eb769d6b95bc0f299b49a9e31af29400ecfb261f', false, 'Change something', '2026-01-01 00:00:30', '2026-01-01 00:00:04.207395', NULL);


INSERT INTO public.mains VALUES (4294967297, '2026-01-01 00:01:38.699816');


INSERT INTO public.repositories VALUES (4294967297, 4294967301, 'acme/shop', 'acme/shop', 'main', false, false, 'http://127.0.0.1:34483/acme/shop', '2026-01-01 00:00:02.921951', false, '{"label": "ci-failure", "title_patterns": [], "dry_run": false}', '2026-01-01 00:01:38.304254');


INSERT INTO public.rules_files VALUES (4294967297, 1, '\x6472795f72756e3a2066616c73650a', NULL, '\x6472795f72756e3a2066616c73650a', '2026-01-01 00:00:02.934816', true);


INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '7 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:08.243232');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '1 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:08.259152');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '5 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:12.593759');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '2 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:14.804799');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '3 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:17.118068');
INSERT INTO public.storm_slots VALUES (4294967297, 'close', '4 0', '2026-01-01 00:00:19.620328');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '4 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:19.67119');
INSERT INTO public.storm_slots VALUES (4294967297, 'close', '8 0', '2026-01-01 00:00:24.034331');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '6 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:24.046437');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '8 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:24.067369');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '8 <!-- ci-sheriff:close 0 -->', '2026-01-01 00:00:26.168125');
INSERT INTO public.storm_slots VALUES (4294967297, 'comment', '10 <!-- ci-sheriff:triage -->', '2026-01-01 00:00:32.816764');


INSERT INTO public.watches VALUES (4294967297, 10, '{"subject": 1306466352099141628, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}, {"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}, {"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}, {"id": "tests/test_cart.py::test_rate", "file": "tests/test_cart.py", "name": "test_rate", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL, NULL, 0);
INSERT INTO public.watches VALUES (4294967297, 7, '{"subject": -1194166550116066239, "tests": [{"id": "tests/test_cart.py::test_fee", "file": "tests/test_cart.py", "name": "test_fee", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL, NULL, 0);
INSERT INTO public.watches VALUES (4294967297, 5, '{"subject": 2711399359833709122, "tests": [{"id": "tests/test_cart.py::test_tax", "file": "tests/test_cart.py", "name": "test_tax", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL, NULL, 0);
INSERT INTO public.watches VALUES (4294967297, 2, '{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:08+00:00"}', 0, NULL, NULL, 0);
INSERT INTO public.watches VALUES (4294967297, 6, '{"subject": 2323794692710247175, "tests": [{"id": "tests/test_cart.py::test_tip", "file": "tests/test_cart.py", "name": "test_tip", "runner": "pytest"}, {"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}', 0, NULL, NULL, 0);
INSERT INTO public.watches VALUES (4294967297, 1, '{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:08+00:00"}', 0, NULL, NULL, 0);
INSERT INTO public.watches VALUES (4294967297, 3, '{"subject": -7319407987642866442, "tests": [{"id": "tests/test_cart.py::test_total", "file": "tests/test_cart.py", "name": "test_total", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:08+00:00"}', 0, NULL, NULL, 0);
INSERT INTO public.watches VALUES (4294967297, 8, '{"subject": 8223225215534771733, "tests": [{"id": "tests/test_cart.py::test_lock", "file": "tests/test_cart.py", "name": "test_lock", "runner": "pytest"}], "jobs": [1], "logs": [1], "failed_at": 1000003, "stale_at": "2026-01-15T00:00:31+00:00"}', 0, '2026-01-15 00:01:00', NULL, 0);


SELECT pg_catalog.setval('public.ci_builds_id_seq', 9, true);


SELECT pg_catalog.setval('public.ci_job_keys_id_seq', 1, true);


SELECT pg_catalog.setval('public.ci_jobs_id_seq', 4, true);


SELECT pg_catalog.setval('public.ci_tests_id_seq', 6, true);


SELECT pg_catalog.setval('public.decisions_id_seq', 52, true);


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


ALTER TABLE ONLY public.repositories
    ADD CONSTRAINT pk_repositories PRIMARY KEY (id);


ALTER TABLE ONLY public.rules_files
    ADD CONSTRAINT pk_rules_files PRIMARY KEY (repo_id);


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


CREATE INDEX ix_repositories_installation_id ON public.repositories USING btree (installation_id);


CREATE INDEX ix_repositories_name_key ON public.repositories USING btree (name_key);


CREATE INDEX ix_tasks_id ON public.tasks USING btree (id);


