// Package location opens a folder on a local disk, in S3, GCS or Azure, or in HDFS, for reading.
package location

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"gocloud.dev/blob"
	// The drivers register their schemes.
	_ "gocloud.dev/blob/azureblob"
	_ "gocloud.dev/blob/gcsblob"
	_ "gocloud.dev/blob/s3blob"
)

// Place is a path within a file system.
type Place struct {
	// Root is the scheme and the bucket or name node as they were written, and empty for a local disk.
	Root string
	// Path has no slash at either end.
	Path string
}

var schemes = map[string]string{
	"s3": "s3", "s3a": "s3", "s3n": "s3", "gs": "gs", "hdfs": "hdfs",
	"abfs": "azblob", "abfss": "azblob", "wasb": "azblob", "wasbs": "azblob",
}

// IsRemote reports whether text is a URL, and not a local path.
func IsRemote(text string) bool {
	return strings.Contains(text, "://") && !strings.HasPrefix(text, "file:")
}

// Parse reads a path, or a URL in Hadoop's spelling. Neither is unescaped.
func Parse(text string) (Place, error) {
	if !IsRemote(text) {
		absolute, err := filepath.Abs(strings.TrimPrefix(text, "file:"))
		return Place{Path: strings.Trim(filepath.ToSlash(absolute), "/")}, err
	}
	scheme, rest, _ := strings.Cut(text, "://")
	host, path, _ := strings.Cut(rest, "/")
	switch {
	case schemes[scheme] == "":
		return Place{}, fmt.Errorf("%s: %s:// is not read; use s3, s3a, gs, abfs, abfss, wasbs or hdfs", text, scheme)
	case schemes[scheme] == "azblob" && !strings.Contains(host, "@"):
		return Place{}, fmt.Errorf("%s: write it as %s://container@account.dfs.core.windows.net/path", text, scheme)
	case schemes[scheme] != "azblob" && strings.Contains(host, "@"):
		return Place{}, fmt.Errorf("a %s:// URL must not hold credentials", scheme)
	case host == "" && scheme != "hdfs":
		return Place{}, fmt.Errorf("%s: the bucket is missing", text)
	}
	return Place{Root: scheme + "://" + host, Path: strings.Trim(path, "/")}, nil
}

func (p Place) String() string { return p.Root + "/" + p.Path }

// Settings are what a URL does not say. Credentials come from where each cloud's SDK looks.
type Settings struct {
	// S3Endpoint is the URL of a service other than Amazon's.
	S3Endpoint string
}

// Stores keeps one connection for each root. It is safe for concurrent use.
type Stores struct {
	Settings Settings

	mu   sync.Mutex
	open map[string]store
}

type store interface {
	// within returns the file system, whose calls end with the context.
	within(ctx context.Context) fs.FS
	Close() error
}

// FS returns the whole file system that a place is in.
func (s *Stores) FS(ctx context.Context, place Place) (fs.FS, error) {
	if place.Root == "" {
		return os.DirFS("/"), nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.open[place.Root] == nil {
		// Credentials that refresh themselves keep this context.
		opened, err := s.connect(context.WithoutCancel(ctx), place.Root)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place.Root, err)
		}
		if s.open == nil {
			s.open = map[string]store{}
		}
		s.open[place.Root] = opened
	}
	return s.open[place.Root].within(ctx), nil
}

func (s *Stores) connect(ctx context.Context, root string) (store, error) {
	scheme, host, _ := strings.Cut(root, "://")
	query := url.Values{}
	switch scheme = schemes[scheme]; scheme {
	case "hdfs":
		return newHDFS(host)
	case "azblob":
		container, server, _ := strings.Cut(host, "@")
		account, _, _ := strings.Cut(server, ".")
		host = container
		query.Set("storage_account", account)
	case "s3":
		// Otherwise the SDK logs a line for each object that has no checksum.
		query.Set("response_checksum_validation", "when_required")
		if endpoint := s.Settings.S3Endpoint; endpoint != "" {
			query.Set("endpoint", endpoint)
			query.Set("use_path_style", "true")
		}
	}
	opened, err := blob.OpenBucket(ctx, scheme+"://"+host+"?"+query.Encode())
	return bucket{objects: opened}, err
}

// Close ends every connection.
func (s *Stores) Close() (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, opened := range s.open {
		err = errors.Join(err, opened.Close())
	}
	s.open = nil
	return err
}
