-- For psql: the datasets use unqualified table names, so the connection's schema selects the tables.
update dbs
set sqlalchemy_uri = regexp_replace(sqlalchemy_uri, '[^/]*$', :'schema')
where uuid = '6d696c6c-7261-4365-8000-000000000001';
