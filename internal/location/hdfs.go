package location

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net"
	"os"
	"os/user"
	"strings"
	"time"

	"github.com/colinmarc/hdfs/v2"
	"github.com/colinmarc/hdfs/v2/hadoopconf"
)

const (
	defaultNameNodePort = "8020"
	hdfsTimeout         = time.Minute
)

type hdfsStore struct{ client *hdfs.Client }

// newHDFS takes a name service's name nodes, and the default ones, from HADOOP_CONF_DIR.
func newHDFS(host string) (store, error) {
	conf, err := hadoopconf.LoadFromEnvironment()
	if err != nil {
		return nil, err
	}
	options := hdfs.ClientOptionsFromConf(conf)
	switch nameNodes := conf["dfs.ha.namenodes."+host]; {
	case options.KerberosClient != nil:
		return nil, errors.New("HDFS with Kerberos is not read")
	case nameNodes != "":
		options.Addresses = nil
		for id := range strings.SplitSeq(nameNodes, ",") {
			options.Addresses = append(options.Addresses, conf["dfs.namenode.rpc-address."+host+"."+strings.TrimSpace(id)])
		}
	case strings.Contains(host, ":"):
		options.Addresses = []string{host}
	case host != "":
		options.Addresses = []string{net.JoinHostPort(host, defaultNameNodePort)}
	}
	if current, err := user.Current(); err == nil {
		options.User = current.Username
	}
	options.User = cmp.Or(os.Getenv("HADOOP_USER_NAME"), options.User)
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := (&net.Dialer{Timeout: hdfsTimeout}).DialContext(ctx, network, address)
		return timedConn{conn}, err
	}
	options.NamenodeDialFunc, options.DatanodeDialFunc = dial, dial
	client, err := hdfs.NewClient(options)
	return hdfsStore{client}, err
}

// timedConn ends a read from a silent server, since the client's calls take no context.
type timedConn struct{ net.Conn }

func (c timedConn) Read(into []byte) (int, error) {
	if err := c.SetReadDeadline(time.Now().Add(hdfsTimeout)); err != nil {
		return 0, err
	}
	return c.Conn.Read(into)
}

func (h hdfsStore) within(context.Context) fs.FS { return h }

func (h hdfsStore) Close() error { return h.client.Close() }

func (h hdfsStore) Open(name string) (fs.File, error) {
	reader, err := h.client.Open("/" + name)
	if err != nil {
		return nil, err
	}
	return hdfsFile{reader}, nil
}

func (h hdfsStore) ReadDir(name string) (entries []fs.DirEntry, _ error) {
	infos, err := h.client.ReadDir("/" + name)
	if err != nil {
		return nil, err
	}
	for _, each := range infos {
		entries = append(entries, fs.FileInfoToDirEntry(each))
	}
	return entries, nil
}

type hdfsFile struct{ *hdfs.FileReader }

func (f hdfsFile) Stat() (fs.FileInfo, error) { return f.FileReader.Stat(), nil }
