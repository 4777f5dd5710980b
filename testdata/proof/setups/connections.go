package setups

import (
	"context"
	"crypto/tls"
	"net"
	"time"

	"github.com/go-ldap/ldap/v3"
	redisv6 "github.com/go-redis/redis"
	redisv7 "github.com/go-redis/redis/v7"
	redigo "github.com/gomodule/redigo/redis"
	"golang.org/x/crypto/ssh"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

func SilentMuteTLS(url string) error {
	_, err := tls.Dial("tcp", address(url), nil)
	return err
}

func SilentMuteTLSDeadline(url string) error {
	_, err := tls.DialWithDialer(&net.Dialer{Deadline: time.Now().Add(brief)}, "tcp", address(url), nil)
	return err
}

func SilentMuteTLSDialer(url string) error {
	_, err := new(tls.Dialer).Dial("tcp", address(url))
	return err
}

func SilentMuteTLSDialerTimeout(url string) error {
	d := tls.Dialer{NetDialer: &net.Dialer{Timeout: brief}}
	_, err := d.DialContext(context.Background(), "tcp", address(url))
	return err
}

func SilentMuteBlockingDial(url string) error {
	_, err := grpc.Dial(address(url), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithReturnConnectionError())
	return err
}

func SilentMuteBlockingDialTimeout(url string) error {
	_, err := grpc.Dial(address(url), grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithBlock(), grpc.WithTimeout(brief))
	return err
}

func sshConfig() *ssh.ClientConfig {
	return &ssh.ClientConfig{HostKeyCallback: ssh.FixedHostKey(nil), Timeout: time.Second}
}

func SilentMuteSSHTimeout(url string) error {
	_, err := ssh.Dial("tcp", address(url), sshConfig())
	return err
}

func handshake(url string, deadline time.Time) error {
	conn, err := net.DialTimeout("tcp", address(url), time.Second)
	if err != nil {
		return err
	}
	_ = conn.SetDeadline(deadline)
	_, _, _, err = ssh.NewClientConn(conn, address(url), sshConfig())
	return err
}

func SilentMuteSSHConn(url string) error { return handshake(url, time.Time{}) }

func SilentMuteSSHConnDeadline(url string) error { return handshake(url, time.Now().Add(brief)) }

func SilentMuteLDAP(url string) error {
	conn, err := ldap.DialURL("ldap://"+address(url), ldap.DialWithDialer(&net.Dialer{Timeout: time.Second}))
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close() }()
	return conn.Bind("cn=reader", "dummy")
}

func SilentMuteLDAPTimeout(url string) error {
	conn, err := ldap.Dial("tcp", address(url))
	if err != nil {
		return err
	}
	conn.SetTimeout(brief)
	return conn.Bind("cn=reader", "dummy")
}

func pool(url string, opts ...redigo.DialOption) *redigo.Pool {
	return &redigo.Pool{Dial: func() (redigo.Conn, error) { return redigo.Dial("tcp", address(url), opts...) }}
}

func SilentMuteRedigo(url string) error {
	_, err := pool(url, redigo.DialConnectTimeout(time.Second), redigo.DialWriteTimeout(time.Second)).Get().Do("INCR", "n")
	return err
}

func SilentMuteRedigoTimeout(url string) error {
	_, err := pool(url, redigo.DialReadTimeout(brief)).Get().Do("INCR", "n")
	return err
}

func SilentMuteRedigoTimeoutLifted(url string) error {
	_, err := redigo.DoWithTimeout(pool(url, redigo.DialReadTimeout(brief)).Get(), 0, "INCR", "n")
	return err
}

func SilentMuteRedigoContext(url string) error {
	ctx, cancel := context.WithTimeout(context.Background(), brief)
	defer cancel()
	_, err := redigo.DoContext(pool(url).Get(), ctx, "INCR", "n")
	return err
}

func RedisV6(url string) error {
	return redisv6.NewClient(&redisv6.Options{Addr: address(url)}).Incr("n").Err()
}

func LoopOverRedisV6Retries(url string) error {
	c := redisv6.NewClient(&redisv6.Options{Addr: address(url), MaxRetries: 2})
	return twice(func() error { return c.Incr("n").Err() })
}

func RedisV7Retries(url string) error {
	return redisv7.NewClient(&redisv7.Options{Addr: address(url), MaxRetries: 2}).Do("incr", "n").Err()
}

func SilentRedisV6Timeout(url string) error {
	return redisv6.NewClient(&redisv6.Options{Addr: address(url), ReadTimeout: brief}).Incr("n").Err()
}

func SilentRedisV7TimeoutOff(url string) error {
	return redisv7.NewClient(&redisv7.Options{Addr: address(url), ReadTimeout: -1}).Incr("n").Err()
}
