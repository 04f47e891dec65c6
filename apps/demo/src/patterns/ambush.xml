<bulletml type="vertical">
  <action label="top">
    <repeat>
      <times>10 + $rank * 30</times>
      <action>
        <fire>
          <direction type="sequence">360 / (10 + $rank * 30)</direction>
          <speed>4</speed>
          <bullet label="hunter">
            <action>
              <changeSpeed><speed>0</speed><term>50</term></changeSpeed>
              <wait>70</wait>
              <changeDirection><direction type="aim">0</direction><term>1</term></changeDirection>
              <changeSpeed><speed>2 + $rank * 3</speed><term>40</term></changeSpeed>
            </action>
          </bullet>
        </fire>
        <wait>1</wait>
      </action>
    </repeat>
    <wait>45</wait>
  </action>
</bulletml>
