-- A store as release 0.1 wrote it. Never edit this file: every later release must open it.

CREATE TABLE alembic_version (
  version_num VARCHAR(32) NOT NULL,
  CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
CREATE TABLE workspaces (
  name TEXT NOT NULL,
  CONSTRAINT pk_workspaces PRIMARY KEY (name)
);
CREATE TABLE accounts (
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  password_hash TEXT NOT NULL,
  created_at DATETIME NOT NULL,
  CONSTRAINT pk_accounts PRIMARY KEY (name)
);
CREATE TABLE sessions (
  token_hash TEXT NOT NULL,
  account TEXT NOT NULL,
  expires_at DATETIME NOT NULL,
  CONSTRAINT pk_sessions PRIMARY KEY (token_hash),
  CONSTRAINT fk_sessions_account FOREIGN KEY(account) REFERENCES accounts (name) ON DELETE CASCADE
);
CREATE TABLE last_workspaces (
  account TEXT NOT NULL,
  workspace TEXT NOT NULL,
  CONSTRAINT pk_last_workspaces PRIMARY KEY (account),
  CONSTRAINT fk_last_workspaces_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name)
);
CREATE TABLE audit (
  id INTEGER NOT NULL,
  at DATETIME NOT NULL,
  workspace TEXT NOT NULL,
  account TEXT NOT NULL,
  action TEXT NOT NULL,
  subject TEXT NOT NULL,
  CONSTRAINT pk_audit PRIMARY KEY (id),
  CONSTRAINT fk_audit_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name)
);
CREATE INDEX ix_audit_at ON audit (at);
CREATE TABLE settings (
  workspace TEXT NOT NULL,
  "key" TEXT NOT NULL,
  value JSON NOT NULL,
  CONSTRAINT pk_settings PRIMARY KEY (workspace, "key"),
  CONSTRAINT fk_settings_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name)
);
CREATE TABLE imports (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  kind TEXT NOT NULL,
  name TEXT NOT NULL,
  rows INTEGER NOT NULL,
  account TEXT NOT NULL,
  saved_at DATETIME NOT NULL,
  CONSTRAINT fk_imports_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name)
);
CREATE TABLE athletes (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  name TEXT NOT NULL,
  left_on DATE,
  CONSTRAINT uq_athletes_workspace_name UNIQUE (workspace, name),
  CONSTRAINT fk_athletes_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name)
);
CREATE TABLE aliases (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  athlete_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL,
  name TEXT NOT NULL,
  CONSTRAINT uq_aliases_workspace_name UNIQUE (workspace, name),
  CONSTRAINT fk_aliases_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name),
  CONSTRAINT fk_aliases_athlete_id FOREIGN KEY(athlete_id) REFERENCES athletes (id) ON DELETE CASCADE,
  CONSTRAINT fk_aliases_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE
);
CREATE TABLE models (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  task TEXT NOT NULL,
  method TEXT NOT NULL,
  name TEXT NOT NULL,
  verdict TEXT NOT NULL,
  personal BOOLEAN NOT NULL,
  data_digest TEXT NOT NULL,
  active BOOLEAN NOT NULL,
  saved_at DATETIME NOT NULL,
  CONSTRAINT fk_models_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name)
);
CREATE TABLE model_files (
  model_id INTEGER NOT NULL,
  workspace TEXT NOT NULL,
  digest TEXT NOT NULL,
  content BLOB NOT NULL,
  CONSTRAINT pk_model_files PRIMARY KEY (model_id),
  CONSTRAINT fk_model_files_model_id FOREIGN KEY(model_id) REFERENCES models (id) ON DELETE CASCADE,
  CONSTRAINT fk_model_files_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name)
);
CREATE TABLE results (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  athlete_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL,
  model_id INTEGER,
  task TEXT NOT NULL,
  taken_on DATE NOT NULL,
  status TEXT NOT NULL,
  inputs_digest TEXT NOT NULL,
  advice TEXT NOT NULL,
  note TEXT NOT NULL,
  answers JSON NOT NULL,
  inputs JSON NOT NULL,
  CONSTRAINT fk_results_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name),
  CONSTRAINT fk_results_athlete_id FOREIGN KEY(athlete_id) REFERENCES athletes (id) ON DELETE CASCADE,
  CONSTRAINT fk_results_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE,
  CONSTRAINT fk_results_model_id FOREIGN KEY(model_id) REFERENCES models (id)
);
CREATE INDEX ix_results_import_id ON results (import_id);
CREATE INDEX ix_results_athlete_id_task_taken_on ON results (athlete_id, task, taken_on);
CREATE TABLE decisions (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  result_id INTEGER NOT NULL,
  status TEXT NOT NULL,
  overrides BOOLEAN NOT NULL,
  advice TEXT NOT NULL,
  reason TEXT NOT NULL,
  account TEXT NOT NULL,
  decided_at DATETIME NOT NULL,
  CONSTRAINT fk_decisions_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name),
  CONSTRAINT fk_decisions_result_id FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE
);
CREATE INDEX ix_decisions_result_id ON decisions (result_id);
CREATE TABLE stops (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  result_id INTEGER NOT NULL,
  lifted_by INTEGER,
  CONSTRAINT fk_stops_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name),
  CONSTRAINT fk_stops_result_id FOREIGN KEY(result_id) REFERENCES results (id) ON DELETE CASCADE,
  CONSTRAINT fk_stops_lifted_by FOREIGN KEY(lifted_by) REFERENCES decisions (id) ON DELETE SET NULL
);
CREATE INDEX ix_stops_lifted_by ON stops (lifted_by);
CREATE INDEX ix_stops_result_id ON stops (result_id);
CREATE TABLE injuries (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  athlete_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL,
  closed_by INTEGER,
  injured_on DATE NOT NULL,
  returned_on DATE,
  region TEXT NOT NULL,
  setting TEXT NOT NULL,
  diagnosis TEXT NOT NULL,
  CONSTRAINT uq_injuries_athlete_id_injured_on_region UNIQUE (athlete_id, injured_on, region),
  CONSTRAINT fk_injuries_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name),
  CONSTRAINT fk_injuries_athlete_id FOREIGN KEY(athlete_id) REFERENCES athletes (id) ON DELETE CASCADE,
  CONSTRAINT fk_injuries_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE,
  CONSTRAINT fk_injuries_closed_by FOREIGN KEY(closed_by) REFERENCES imports (id) ON DELETE SET NULL
);
CREATE INDEX ix_injuries_import_id ON injuries (import_id);
CREATE TABLE exposure (
  id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
  workspace TEXT NOT NULL,
  athlete_id INTEGER NOT NULL,
  import_id INTEGER NOT NULL,
  day DATE NOT NULL,
  setting TEXT NOT NULL,
  hours FLOAT NOT NULL,
  CONSTRAINT uq_exposure_athlete_id_day_setting UNIQUE (athlete_id, day, setting),
  CONSTRAINT fk_exposure_workspace FOREIGN KEY(workspace) REFERENCES workspaces (name),
  CONSTRAINT fk_exposure_athlete_id FOREIGN KEY(athlete_id) REFERENCES athletes (id) ON DELETE CASCADE,
  CONSTRAINT fk_exposure_import_id FOREIGN KEY(import_id) REFERENCES imports (id) ON DELETE CASCADE
);
CREATE INDEX ix_exposure_import_id ON exposure (import_id);

INSERT INTO alembic_version VALUES ('0002');
INSERT INTO workspaces VALUES ('demo'), ('club');
INSERT INTO accounts VALUES ('lee', 'doctor', '$argon2id$v=19$m=8,t=1,p=1$NP3JTd+frZO3SKKjrMTVjw$UABFIUgGEXZGMGnrVJLmpDjX4fuIPpjYT3/e4LSWKAs', '2024-07-02 09:00:00.000000');
INSERT INTO last_workspaces VALUES ('lee', 'club');
INSERT INTO audit VALUES (1, '2024-07-02 09:00:00.000000', 'club', 'lee', 'changed', 'import 1: 1 rows of injury');
INSERT INTO settings VALUES ('club', 'injury outcome', '{"regions": ["knee"], "over_days": 4, "months": 9}');
INSERT INTO imports VALUES
  (1, 'club', 'injury', 'screening.xlsx', 1, 'lee', '2024-07-02 09:00:00.000000'),
  (2, 'club', 'load', 'blood.csv', 4, 'lee', '2024-07-02 09:00:00.000000'),
  (3, 'club', 'exercise', 'Typed', 1, 'lee', '2024-07-02 09:00:00.000000'),
  (4, 'club', 'injuries', 'physio.xlsx', 1, 'lee', '2024-07-02 09:00:00.000000'),
  (5, 'club', 'exposure', 'Typed', 1, 'lee', '2024-07-02 09:00:00.000000');
INSERT INTO athletes VALUES (1, 'club', 'Player Ä', NULL), (2, 'club', '007', NULL);
INSERT INTO aliases VALUES (1, 'club', 1, 4, 'Player A');
INSERT INTO models VALUES (1, 'club', 'injury', 'paper', 'last.xlsx', 'too_few_cases', 0, 'ab12', 0, '2024-07-02 09:00:00.000000');
INSERT INTO results VALUES
  (1, 'club', 1, 1, 1, 'injury', '2024-07-01', 'high risk', 'f9b6a1c2ebea3e44', '', '',
   '{"probability": 0.4, "reason_1": "Body mass: 80 kg (linked to higher risk)"}', '{"body_mass": 80.0}'),
  (2, 'club', 1, 2, NULL, 'load', '2024-06-20', 'refer', 'a8a1222fd8abab86', 'Stop.', 'CK is 5,000 U/L or more.',
   '{"values": {"ck": 6000.0}, "exact": {}}', '{"ck": 6000.0}'),
  (3, 'club', 1, 2, NULL, 'load', '2024-06-27', 'hold', 'cad834abde1b4fbd', 'Hold.', '',
   '{"values": {"ck": 300.0}, "exact": {"ck": 300.0}}', '{"ck": 300.0}'),
  (4, 'club', 2, 2, NULL, 'load', '2024-06-20', 'refer', 'baa3d79545b13f5e', 'Stop.', 'CK is off the scale.',
   '{"values": {"ck": 2000.0}, "exact": {}}', '{"ck": ">2000"}'),
  (5, 'club', 2, 2, NULL, 'load', '2024-06-27', 'hold', 'bdcf2748ad6815f2', 'Hold.', '',
   '{"values": {"ck": 200.0}, "exact": {"ck": 200.0}}', '{"ck": 200.0}'),
  (6, 'club', 2, 3, NULL, 'exercise', '2024-07-01', 'stop: no exercise until seen by a doctor', 'da238ff2fb46a51b',
   '', 'Resting blood pressure is high.', '{}', '{"systolic": 190.0}');
INSERT INTO decisions VALUES (1, 'club', 3, 'reduce', 1, 'Pool only.', 'Still sore.', 'lee', '2024-07-02 09:00:00.000000');
INSERT INTO stops VALUES (1, 'club', 2, 1), (2, 'club', 4, NULL), (3, 'club', 6, NULL);
INSERT INTO injuries VALUES (1, 'club', 1, 4, NULL, '2024-09-02', '2024-09-09', 'knee', 'match', 'Sprain');
INSERT INTO exposure VALUES (1, 'club', 1, 5, '2024-09-02', 'match', 1.5);
