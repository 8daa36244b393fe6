# The project that every audited command starts in. Names follow the verdict tests' project.
mkdir src
printf 'beta 2\nalpha 1\nalpha 1\ngamma 30\n' > a.txt
printf 'alpha 1\ndelta 4\n' > b.txt
printf 'a.txt\nb.txt\n' > list.txt
printf 'INFO start\nERROR write failed\n' > log.txt
printf '# Notes\nTODO tidy up\n' | tee notes.md > README.md
printf '{"name": "demo", "items": [{"id": 1}, {"id": 5}]}\n' > data.json
printf 'name: demo\nitems:\n  - id: 1\n' > data.yaml
printf 'id,name\n1,alpha\n5,beta\n' > data.csv
printf '<r><i>1</i></r>\n' > data.xml
printf '{"name": "demo", "version": "1.0.0"}\n' > package.json
printf '[project]\nname = "demo"\nversion = "1"\n' > pyproject.toml
printf 'import os\n\n\ndef main():\n    return os.name  # TODO\n' > src/main.py
printf 'const f = (x) => x > 1;\n' > src/util.js
printf '#!/bin/sh\necho hi\n' > run.sh
gzip -c a.txt > a.gz
tar -cf a.tar b.txt

git init --quiet --initial-branch=main --template=
git config user.name Demo
git config user.email demo@example.com
# With these two, a copy of the repository does not need its index refreshed.
git config core.checkStat minimal
git config core.trustctime false
git remote add origin http://127.0.0.1:9/demo/demo.git
git add a.txt b.txt
git commit --quiet -m first
git branch topic
git tag -a v1 -m v1
git add .
git commit --quiet -m second
git update-ref refs/remotes/origin/main HEAD
git notes add -m note
echo stashed >> log.txt
git stash --quiet
git repack -adq
echo 'omega 7' >> a.txt
# An index no older than its files is read again in full and rewritten.
touch -d '1 hour ago' ./*.* src/*
GIT_OPTIONAL_LOCKS=1 git status --short
