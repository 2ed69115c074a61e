-- For psql: creates a role, and a database that only it can connect to. Idempotent.
\getenv name NEW_NAME
\getenv password NEW_PASSWORD

select format('create role %I login', :'name')
where not exists (select from pg_roles where rolname = :'name') \gexec

alter role :"name" password :'password';

select format('create database %1$I owner %1$I', :'name')
where not exists (select from pg_database where datname = :'name') \gexec

revoke all on database :"name" from public;
