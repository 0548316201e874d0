<?php

declare(strict_types=1);

namespace McProxy\Tests;

/** nginx, as a single process. */
final class Nginx extends Server
{
    /**
     * @param string $server directives for its one server block
     * @param string $http directives for the http block
     */
    public static function start(string $server, string $http = ''): self
    {
        $port = Sandbox::port();
        $prefix = Sandbox::directory('nginx');
        // The compiled-in paths are the system's, where a user cannot write.
        file_put_contents("$prefix/nginx.conf", <<<CONF
            daemon off;
            master_process off;
            pid nginx.pid;
            events {}
            http {
                access_log off;
                client_body_temp_path temp;
                fastcgi_temp_path temp;
                proxy_temp_path temp;
                scgi_temp_path temp;
                uwsgi_temp_path temp;
                $http
                server {
                    listen 127.0.0.1:$port;
                    $server
                }
            }
            CONF);

        $command = [Process::find('nginx'), '-p', $prefix, '-c', 'nginx.conf', '-g', 'error_log stderr;'];
        return new self($command, '127.0.0.1', $port);
    }

    public function url(string $target = '/'): string
    {
        return "http://{$this->address()}$target";
    }

    /** @param string $target the path and query, already percent-encoded */
    public function get(string $target, string $host = 'localhost'): Response
    {
        $socket = stream_socket_client($this->uri());
        stream_set_timeout($socket, patience());
        fwrite($socket, "GET $target HTTP/1.0\r\nHost: $host\r\n\r\n");
        return Response::parse(stream_get_contents($socket));
    }
}
