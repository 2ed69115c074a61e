-- The server's version, such as `4.0.1 r1234`.
select version();
