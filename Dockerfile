FROM python:3.11-slim AS build

# The index of torch's CPU build. Without it comes the CUDA build, of several GB.
ARG TORCH_INDEX=""
ENV PIP_NO_CACHE_DIR=1
WORKDIR /source

COPY requirements.txt ./
RUN python -m venv /opt/lab \
    && if [ -n "$TORCH_INDEX" ]; then \
        /opt/lab/bin/pip install --no-deps --index-url "$TORCH_INDEX" -c requirements.txt torch; \
    fi \
    && /opt/lab/bin/pip install -r requirements.txt

COPY pyproject.toml hatch_build.py LICENSE CITATION.cff app.py ./
COPY .streamlit .streamlit
COPY assets assets
COPY pages pages
COPY gcn_core gcn_core
COPY gcn_lab gcn_lab
RUN /opt/lab/bin/pip install --no-deps .


FROM python:3.11-slim

COPY --from=build /opt/lab /opt/lab
ENV PATH=/opt/lab/bin:$PATH PYTHONUNBUFFERED=1
# Some hosts, such as Hugging Face Spaces, run every container as user 1000.
RUN useradd --create-home --uid 1000 lab
USER lab
WORKDIR /home/lab

# The address that students open. Give it at run time: the container cannot know it.
ENV GCN_LAB_PUBLIC_URL=""
EXPOSE 8501
ENTRYPOINT ["gcn-lab", "--no-browser", "--host", "0.0.0.0"]
